-- Plays the loop at each of the periods that follow in the arguments. Once all plugins have followed
-- one, prints "at PERIOD: LATENCY LAUNCHES_A_PERIOD".
local project = require("project")
local periods_counted, most_counts = 40, 20

local function first_plugin()
  return project.track(1):nth_plugin(0)
end

local function plugins_follow(route, period)
  for _, processor in ipairs(project.plugins_of(route)) do
    if processor:signal_latency() ~= period then
      return false
    end
  end
  return true
end

local function await_latency(period)
  for route in Session:get_routes():iter() do
    project.await(function() return not route:active() or plugins_follow(route, period) end)
  end
end

local function count_launches(period)
  local function now()
    return AudioEngine:processed_samples() // period, project.value(first_plugin(), "Launches")
  end
  local first_period, first_launch = now()
  project.await(function() return now() >= first_period + periods_counted end)
  local last_period, last_launch = now()
  return (last_launch - first_launch) / (last_period - first_period)
end

-- A stall of the machine rightly costs a launch, so such a stretch is counted again.
local function steady_launches(period)
  local launches
  for _ = 1, most_counts do
    launches = count_launches(period)
    if launches <= 1.05 then
      break
    end
  end
  return launches
end

project.start_engine(tonumber(arg[3]))
project.open()
project.play_loop()
for _, word in ipairs({ table.unpack(arg, 3) }) do
  local period = tonumber(word)
  AudioEngine:set_buffer_size(period)
  await_latency(period)
  print(("at %d: %d %f"):format(period, first_plugin():signal_latency(), steady_launches(period)))
end
project.stop()
project.close()
