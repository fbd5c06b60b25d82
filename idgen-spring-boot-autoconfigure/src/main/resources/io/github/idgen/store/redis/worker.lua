-- Reads, reserves from or swaps one worker's counter, in Unix milliseconds. Replies
--   'ok LIFE CHANGED VALUE', 'differs LIFE CHANGED', or 'early LIFE CHANGED MILLIS' if the window is too far ahead
local key, worker, lead, random, operation = KEYS[1], ARGV[1], tonumber(ARGV[2]), ARGV[3], ARGV[4]

local current, now = history(), millis()
local known, life, since, stored = unpack(redis.call('HMGET', key, 'history', 'life', 'since', worker))
local changed = known and known ~= current
if known ~= current then
  life, since = newLife(random), text(now)
  redis.call('HSET', key, 'history', current, 'life', life, 'since', since)
end

local function reply(status, number)
  return table.concat({status, life, tostring(changed), text(number)}, ' ')
end

local value = math.max(tonumber(stored or 0), since + lead)
if operation == 'read' then
  return reply('ok', value)
elseif operation == 'reserve' then
  value = math.max(value, tonumber(ARGV[5])) + ARGV[6]
elseif value == tonumber(ARGV[5]) then
  value = tonumber(ARGV[6])
else
  return reply('differs', value)
end

if value > now + lead then
  return reply('early', math.min(value - now - lead, 1e15))
end
redis.call('HSET', key, worker, text(value))
return reply('ok', value)
