# The heddle command and the LV2 host under it.
lilv = dependency('lilv-0', include_type: 'system')

host_dep = declare_dependency(
  include_directories: root,
  dependencies: threads,
  link_with: static_library(
    'host',
    'host/event_input.cpp',
    'host/features.cpp',
    'host/instance.cpp',
    'host/instance_events.cpp',
    'host/instance_state.cpp',
    'host/plugin.cpp',
    'host/urid_map.cpp',
    'host/worker.cpp',
    'host/world.cpp',
    include_directories: root,
    dependencies: [lilv, lv2, threads],
  ),
)

sndfile_dep = dependency('sndfile', include_type: 'system')
json_dep = dependency('nlohmann_json', include_type: 'system')

# JUCE reads MIDI files. Distributions ship it as source. It is not optimised, since that takes far
# longer than it could ever save. What is not called is dropped, with all that it would need.
juce_modules = '/usr/share/juce/modules'
juce_args = ['-DJUCE_GLOBAL_MODULE_SETTINGS_INCLUDED', '-DJUCE_USE_CURL=0', '-DNDEBUG']
juce_headers = include_directories(juce_modules, is_system: true)
juce_dep = declare_dependency(
  compile_args: juce_args,
  link_args: '-Wl,--gc-sections',
  include_directories: juce_headers,
  link_with: static_library(
    'juce',
    juce_modules / 'juce_core/juce_core.cpp',
    juce_modules / 'juce_audio_basics/juce_audio_basics.cpp',
    cpp_args: juce_args + ['-w', '-ffunction-sections', '-fdata-sections'],
    include_directories: juce_headers,
    dependencies: [dependency('zlib'), threads],
    override_options: ['optimization=0'],
  ),
)

cli_dep = dependency('CLI11', include_type: 'system')

chains_dep = declare_dependency(
  dependencies: host_dep,
  link_with: static_library(
    'chains',
    'command/chain.cpp',
    'command/control_value.cpp',
    'command/messages.cpp',
    'command/rack.cpp',
    dependencies: host_dep,
  ),
)

heddle_command = executable(
  'heddle',
  'command/bench/bench.cpp',
  'command/bench/load.cpp',
  'command/bench/measure.cpp',
  'command/bench/report.cpp',
  'command/bench/share.cpp',
  'command/bench/track.cpp',
  'command/describe.cpp',
  'command/doctor.cpp',
  'command/fit.cpp',
  'command/main.cpp',
  'command/render/job.cpp',
  'command/render/midi_file.cpp',
  'command/render/pending_file.cpp',
  'command/render/plan.cpp',
  'command/render/render.cpp',
  'command/render/sound_reader.cpp',
  'command/render/sound_writer.cpp',
  'command/render/source.cpp',
  'command/render/tail.cpp',
  'command/settings.cpp',
  cpp_args: '-DHEDDLE_VERSION="@0@"'.format(meson.project_version()),
  dependencies: [chains_dep, sndfile_dep, json_dep, juce_dep, cli_dep],
  install: true,
)

jack = dependency('jack', include_type: 'system', required: false)
servers = []
if jack.found()
  servers += executable(
    'heddle-serve',
    'command/serve/chains_file.cpp',
    'command/serve/client.cpp',
    'command/serve/main.cpp',
    dependencies: [chains_dep, json_dep, cli_dep, jack],
    override_options: ['optimization=1'],
    install: true,
  )
endif

custom_target(
  'man',
  input: heddle_command,
  output: 'heddle.1',
  command: [find_program('packaging/make-man'), '@INPUT@'],
  depends: servers,
  capture: true,
  install: true,
  install_dir: get_option('mandir') / 'man1',
)
install_data(
  'packaging/heddle.bash',
  rename: 'heddle',
  install_dir: get_option('datadir') / 'bash-completion/completions',
)
