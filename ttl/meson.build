ttl_generator = executable(
  'generate',
  'editor_data.cpp',
  'main.cpp',
  'manifest.cpp',
  'plugin_data.cpp',
  'preset_data.cpp',
  'reference_page.cpp',
  'terms.cpp',
  cpp_args: '-DHAS_EDITORS=@0@'.format(has_editors),
  include_directories: root,
  override_options: ['optimization=0'],
)

run_target(
  'reference',
  command: [ttl_generator, 'reference', meson.project_source_root() / 'docs/controls'],
)
