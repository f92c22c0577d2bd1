subdir('lv2/tape.lv2')

outside_dep = declare_dependency(
  compile_args: '-DSOURCE_FOLDER="@0@"'.format(meson.current_source_dir()),
  dependencies: support_dep,
  link_with: static_library(
    'outside',
    'background.cpp',
    'outside.cpp',
    cpp_args: '-DTAPE_PLUGINS="@0@"'.format(meson.current_build_dir() / 'lv2'),
    dependencies: rig_dep,
    override_options: ['optimization=0'],
  ),
)

hosts_test = executable(
  'hosts_test',
  'ardour_test.cpp',
  'file_tools_test.cpp',
  'jack_desk.cpp',
  'jalv_test.cpp',
  dependencies: [outside_dep, dependency('jack', include_type: 'system')],
  link_depends: [bundle, tape_plugins],
  override_options: ['optimization=0'],
)
foreach device : ['cpu', 'threads', 'cuda']
  test(f'hosts on @device@', hosts_test, env: {'HEDDLE_DEVICE': device}, suite: device, timeout: 900)
endforeach

# Carla is a library, so it is looked for when the build is configured.
carla = dependency('carla-standalone', required: false, include_type: 'system')
carla_words = ['Carla']
if carla.found()
  carla_test = executable(
    'carla_test',
    'carla_test.cpp',
    dependencies: [outside_dep, carla],
    link_depends: [bundle, tape_plugins],
    override_options: ['optimization=0'],
  )
  carla_words = [carla_test, carla_test, '[carla]']
endif

# Hosts that a user need not install: the program that shows that each is there, and its tests.
if_installed = find_program('if-installed')
foreach host, words : {
  'Ardour': ['ardour7-lua', hosts_test, '[ardour]'],
  'Carla': carla_words,
  'ffmpeg': ['ffmpeg', hosts_test, '[ffmpeg]'],
  'lv2lint': ['lv2lint', hosts_test, '[lv2lint]'],
  'PipeWire': ['pw-jack', 'pw-jack', hosts_test, '[pipewire]'],
}
  foreach device : ['threads', 'cuda']
    test(
      f'@host@ on @device@',
      if_installed,
      args: words,
      env: {'HEDDLE_DEVICE': device},
      suite: device,
      timeout: 900,
    )
  endforeach
endforeach
