-- Compares and sets. Replies 'ok' or 'differs'.
local key, expected, value = KEYS[1], ARGV[1], ARGV[2]

if (integer(key) or '0') ~= expected then
  return 'differs'
end
redis.call('SET', key, value)
return 'ok'
