project(
  'heddle',
  'cpp',
  version: '0.1.0',
  license: 'ISC',
  meson_version: '>=1.0',
  default_options: ['buildtype=release', 'b_ndebug=if-release', 'warning_level=2'],
)

cpp = meson.get_compiler('cpp')
if cpp.get_id() != 'gcc' or cpp.version().version_compare('<16')
  error('Heddle needs GCC 16 or later, not', cpp.get_id(), cpp.version() + '.',
        'Name one in CXX, remove the build folder, and try again.')
endif
# Meson 1.0's cpp_std does not know C++23.
add_project_arguments('--std=c++23', '-Wshadow', '-ffp-contract=off', language: 'cpp')
# A host may bring an older libstdc++ than GCC's, and so may the system that a package goes to.
# Ours is hidden, so that other makers' plugins in the command keep theirs.
add_project_link_arguments(
  '-static-libgcc',
  '-static-libstdc++',
  '-Wl,--exclude-libs,libstdc++.a',
  language: 'cpp',
)
root = include_directories('.')

threads = dependency('threads')
lv2 = dependency('lv2', include_type: 'system')
fs = import('fs')

subdir('common')
subdir('gpu')
subdir('plugins')
subdir('plugins/editors')
subdir('ttl')

make_bundle = find_program('plugins/make-bundle')
# The folder to put on LV2_PATH.
bundle = custom_target(
  'bundle',
  input: [ttl_generator, plugin_library, editor_libraries],
  output: 'lv2',
  command: [make_bundle, '@OUTPUT@', '@INPUT@'],
  install: true,
  install_dir: 'lib',
)

manual_folder = get_option('datadir') / 'doc/heddle'
install_data('README.md', 'LICENSE', install_dir: manual_folder)
install_subdir('docs', install_dir: manual_folder)

subdir('tools')
if get_option('tests')
  subdir('tests')
endif
