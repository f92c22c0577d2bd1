subdir('instrument/instrument.lv2')
subdir('lv2/mock.lv2')

tools_test = executable(
  'tools_test',
  'bench_test.cpp',
  'bundle_test.cpp',
  'describe_test.cpp',
  'host_test.cpp',
  'midi_test.cpp',
  'render_refusal_test.cpp',
  'render_test.cpp',
  'sandbox.cpp',
  cpp_args: '-DBUILD_ROOT="@0@"'.format(meson.project_build_root()),
  override_options: ['optimization=0'],
  dependencies: [support_dep, json_dep],
)
test(
  'tools',
  tools_test,
  depends: [bundle, heddle_command, mock_instrument, instrument_manifest, mock_plugin, mock_manifest],
  timeout: 300,
)
