-- What the scripts beside this one share. Their first argument is a folder that holds in.wav and
-- notes.mid, and gets the results. Their second is the project's folder.
local project = { results = arg[1], folder = arg[2], frames = 48000, loop_frames = 30000 }
local from_user = ARDOUR.TransportRequestSource.TRS_UI

function project.read(path)
  local file = assert(io.open(path, "rb"))
  local bytes = file:read("a")
  file:close()
  return bytes
end

function project.write(path, bytes)
  assert(io.open(path, "wb")):write(bytes):close()
end

function project.await(condition)
  local deadline = os.time() + 120
  repeat
    assert(os.time() < deadline, debug.traceback("this wait does not end"))
    sleep(0.02)
  until condition()
end

function project.start_engine(period)
  local backend = AudioEngine:set_backend("None (Dummy)", "", "")
  backend:set_device_name("Silence")
  backend:set_buffer_size(period)
end

function project.open()
  assert(load_session(project.folder, "song"))
end

function project.close()
  assert(Session:save_state("", false, false, false, false, false) == 0)
  collectgarbage()
  close_session()
end

-- Adds XML to an element of the closed project, for what Lua has no call for.
function project.insert_xml(element, children)
  local path = project.folder .. "/song.ardour"
  local opening = "<" .. element .. ">"
  local xml = project.read(path):gsub("<" .. element .. "/>", opening .. "</" .. element .. ">")
  local _, last = assert(xml:find(opening, 1, true))
  project.write(path, xml:sub(1, last) .. children .. xml:sub(last + 1))
end

function project.track(number)
  return Session:route_by_name("track " .. number):to_track()
end

-- `position` counts plugins from 0, as Ardour does.
function project.add_plugin(route, position, uri)
  local processor = ARDOUR.LuaAPI.new_plugin(Session, uri, ARDOUR.PluginType.LV2, "")
  assert(not processor:isnil(), "Ardour cannot load " .. uri)
  assert(route:add_processor_by_index(processor, position, nil, true) == 0)
  return processor:to_insert():plugin(0)
end

function project.control_number(processor, name)
  local plugin = processor:to_insert():plugin(0)
  for number = 0, plugin:parameter_count() - 1 do
    local port, found = plugin:nth_parameter(number, false)
    if found[2] and plugin:parameter_label(port) == name then
      return number
    end
  end
  error("there is no control named " .. name)
end

function project.value(processor, name)
  return (ARDOUR.LuaAPI.get_processor_param(processor, project.control_number(processor, name)))
end

function project.plugins_of(route)
  local processors = {}
  while not route:nth_plugin(#processors):isnil() do
    table.insert(processors, route:nth_plugin(#processors))
  end
  return processors
end

local function latency_of_plugins(route)
  local sum = 0
  for _, processor in ipairs(project.plugins_of(route)) do
    sum = sum + processor:signal_latency()
  end
  return sum
end

-- A track must start early by its own latency and the master's, and the pre-roll must cover that.
local function is_aligned()
  local master = Session:master_out()
  local aligned = master:signal_latency() == latency_of_plugins(master)
  for track in Session:get_tracks():iter() do
    local own = latency_of_plugins(track)
    local lead = own + master:signal_latency()
    aligned = aligned and (not track:active() or track:signal_latency() == own
      and track:playback_latency(false) == lead and Session:worst_latency_preroll() >= lead)
  end
  return aligned
end

local function await_cycles()
  local start = AudioEngine:processed_samples()
  project.await(function() return AudioEngine:processed_samples() > start + 2048 end)
end

-- Ardour learns of a latency in one cycle, and realigns the tracks later on other threads. It drops
-- such an update if a lock is taken, but any change of connections brings another.
function project.await_alignment()
  project.await(function()
    await_cycles()
    if is_aligned() then
      return true
    end
    assert(AudioEngine:connect("system:capture_1", "system:playback_1") == 0)
    assert(AudioEngine:disconnect("system:capture_1", "system:playback_1") == 0)
  end)
end

function project.play_loop()
  project.await_alignment()
  Session:request_play_loop(true, true)
  Session:request_roll(from_user)
end

function project.stop()
  Session:request_stop(false, true, from_user)
  project.await(function() return Session:transport_stopped() end)
end

-- Ardour 7 deadlocks if an export starts while the disk thread is resizing its buffers. That is over
-- once the transport has rolled, here where nothing sounds.
local function await_disk_thread()
  local after_the_end = 10 * project.frames
  Session:request_locate(after_the_end, false, ARDOUR.LocateTransportDisposition.MustRoll, from_user)
  project.await(function() return Session:transport_sample() > after_the_end end)
  project.stop()
end

-- Writes NAME.wav as float, which none of Ardour's own presets does.
function project.export(name)
  local preset = "6f0c1d52-7a3e-4b19-9c44-0e5d2a8b7f31"
  local float_wav_format = "20b4ab09-6452-4cb3-bd66-b921cdbd2942"
  project.write(ARDOUR.user_config_directory(-1) .. "/export/float.preset",
    ('<ExportPreset id="%s" name="float"><ExportFormat id="%s"/></ExportPreset>'):format(preset, float_wav_format))
  project.await_alignment()
  await_disk_thread()
  local export = Session:simple_export()
  assert(export:set_preset(preset))
  export:set_folder(project.results)
  export:set_name(name)
  export:set_range(0, project.frames)
  assert(export:run_export())
end

return project
