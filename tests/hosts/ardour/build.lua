-- Makes a project and exports it as built.wav. The third argument is the master's plugins, and each
-- further one a track's, such as "strip,reverb". A chain that starts with "notes" is a MIDI track.
local project = require("project")
local chains = { table.unpack(arg, 4) }
local audio_region, midi_region = 800010, 800011

local function takes_notes(chain)
  return chain:find("^notes,") ~= nil
end

local function add_track(name, chain)
  local last, mode = ARDOUR.PresentationInfo.max_order, ARDOUR.TrackMode.Normal
  local midi = ARDOUR.ChanCount(ARDOUR.DataType("midi"), 1)
  local stereo = ARDOUR.ChanCount(ARDOUR.DataType("audio"), 2)
  local added = takes_notes(chain)
      and Session:new_midi_track(midi, stereo, false, ARDOUR.PluginInfo(), nil, nil, 1, name, last, mode, false)
    or Session:new_audio_track(2, 2, nil, 1, name, last, mode, false)
  added:front():set_name(name)
end

local function declare_files()
  local wav = project.results .. "/in.wav"
  local source = '<Source id="%d" type="%s" name="%s" origin="%s" channel="%d" flags=""/>'
  project.write(project.folder .. "/interchange/song/audiofiles/in.wav", project.read(wav))
  project.write(project.folder .. "/interchange/song/midifiles/notes.mid",
    project.read(project.results .. "/notes.mid"))
  project.insert_xml("Sources", source:format(800000, "audio", "in.wav", "", 0)
    .. source:format(800001, "audio", "in.wav", "", 1) .. source:format(800002, "midi", "notes.mid", "", 0))
  local region = '<Region id="%d" type="%s" name="%s" whole-file="1" start="%s" length="%s" %s/>'
  project.insert_xml("Regions",
    region:format(audio_region, "audio", "in", "0", project.frames,
      'position="0" channels="2" source-0="800000" source-1="800001"')
    .. region:format(midi_region, "midi", "notes", "b0", "b3840@b0", 'source-0="800002"'))
end

local function declare_loop()
  local clock_ticks_a_frame = 5880
  project.insert_xml("Locations",
    ('<Location id="800020" name="Loop" start="a0" end="a%d" flags="IsAutoLoop" locked="0"/>')
      :format(project.loop_frames * clock_ticks_a_frame))
end

local function add_region(track, id)
  local region = ARDOUR.RegionFactory.clone_region(ARDOUR.RegionFactory.region_by_id(PBD.ID(tostring(id))), true, false)
  if id == audio_region then
    region:to_audioregion():set_fade_in_active(false)
    region:to_audioregion():set_fade_out_active(false)
  end
  track:playlist():add_region(region, Temporal.timepos_t(0), 1, false)
end

-- The track is its own key. Ardour 7.3 brings one from another track a period late.
local function key_with_input(processor)
  local pins, audio = ARDOUR.ChanMapping(), ARDOUR.DataType("audio")
  for pin = 0, 3 do
    pins:set(audio, pin, pin % 2)
  end
  processor:to_insert():set_input_map(0, pins)
end

local function add_plugins(route, chain)
  local position = 0
  for name in chain:gsub("^notes,", ""):gmatch("[^,]+") do
    local plugin = project.add_plugin(route, position, "urn:heddle:" .. name)
    assert(plugin:load_preset(plugin:preset_by_label("Busy")))
    if name == "vocoder" then
      key_with_input(route:nth_plugin(position))
    end
    position = position + 1
  end
end

project.start_engine(256)
assert(create_session(project.folder, "song", 48000))
for number, chain in ipairs(chains) do
  add_track("track " .. number, chain)
end
-- Another thread connects them to the master.
for track in Session:get_tracks():iter() do
  project.await(function() return track:output():audio(1):connected() end)
end
project.close()
declare_files()
declare_loop()
project.open()
for number, chain in ipairs(chains) do
  add_region(project.track(number), takes_notes(chain) and midi_region or audio_region)
  add_plugins(project.track(number), chain)
end
add_plugins(Session:master_out(), arg[3])
project.export("built")
project.close()
