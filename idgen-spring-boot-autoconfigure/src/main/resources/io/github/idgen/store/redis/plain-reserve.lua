-- Reserves from a plain integer. Replies 'ok VALUE', 'created VALUE' or 'exhausted'.
local key, floor, count, keepFor = KEYS[1], ARGV[1], ARGV[2], ARGV[3]

-- The volatile-* policies evict keys that have an expiry, and this key is the only record.
local function safeToExpire()
  local info = redis.pcall('INFO', 'memory')
  return type(info) == 'string' and (info:find('maxmemory_policy:noeviction') or info:find('\nmaxmemory:0\r'))
end

local found = integer(key)
local value = sum(larger(counter(found), floor), count)
if above(value, MAX) then
  return 'exhausted'
end
if keepFor ~= '0' and safeToExpire() then
  redis.call('SET', key, value, 'PX', keepFor)
else
  redis.call('SET', key, value)
end
return (found and 'ok ' or 'created ') .. value
