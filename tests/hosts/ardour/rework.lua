-- Opens the project, and writes reopened.wav. After some edits it writes edited.wav, tape.wav of a
-- loop as it is heard, and bounce-N.wav for each channel of the first track.
-- The third argument moves the automation later by that many frames.
local project = require("project")

local function automate(processor, name, points)
  local number = project.control_number(processor, name)
  local _, list = ARDOUR.LuaAPI.plugin_automation(processor, number)
  list:set_interpolation(Evoral.InterpolationStyle.Discrete)
  for _, point in ipairs(points) do
    list:add(Temporal.timepos_t(point.frame + tonumber(arg[3])), point.value, false, false)
  end
  local parameter = Evoral.Parameter(ARDOUR.AutomationType.PluginAutomation, 0,
    (processor:to_insert():plugin(0):nth_parameter(number, false)))
  local control = processor:to_automatable():automation_control(parameter, false)
  control:set_automation_state(ARDOUR.AutoState.Play)
  return control
end

local function record_loop()
  local master = Session:master_out()
  project.add_plugin(master, -1, "urn:heddle-test:recorder")
  local recorder = master:nth_plugin(1)
  project.play_loop()
  project.await(function() return project.value(recorder, "Frames") > 3 * project.loop_frames end)
  project.stop()
end

local function bounce(track)
  local region = track:bounce_range(0, project.frames, ARDOUR.InterThreadInfo(), track:main_outs(),
    false, "bounce", false)
  for channel = 0, 1 do
    local path = region:source(channel):to_filesource():path()
    project.write(("%s/bounce-%d.wav"):format(project.results, channel), project.read(path))
  end
  -- Or its tails would sound in what follows. Ardour deactivates a plugin only in the next cycle.
  for _, processor in ipairs(project.plugins_of(track)) do
    processor:to_insert():deactivate()
  end
  project.await_alignment()
  for _, processor in ipairs(project.plugins_of(track)) do
    processor:to_insert():activate()
    project.await_alignment()
  end
end

project.start_engine(256)
project.open()
project.export("reopened")
bounce(project.track(1))

-- Ardour rounds points to its beat grid, and takes some only with the next cycle. In the middle of
-- a cycle's last 32 frames, neither makes a difference.
local gain = automate(project.track(2):nth_plugin(0), "Gain",
  { { frame = 0, value = 0 }, { frame = 5104, value = -12 },
    { frame = 5360, value = 6 }, { frame = 17904, value = 0 } })
project.track(3):nth_plugin(0):to_insert():enable(false)
project.await(function() -- it is ignored until the last export's transport has stopped
  project.track(4):set_active(false, nil)
  return not project.track(4):active()
end)
project.export("edited")
gain:set_automation_state(ARDOUR.AutoState.Off)
record_loop()
project.close()
