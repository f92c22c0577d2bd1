wrapper_library = static_library(
  'wrapper',
  'editor_link.cpp',
  'entry.cpp',
  'files/file_desk.cpp',
  'files/loader.cpp',
  'files/state.cpp',
  'host_features.cpp',
  'wrapper.cpp',
  plugin_sources,
  include_directories: root,
  dependencies: [lv2, plugin_dependencies],
  gnu_symbol_visibility: 'inlineshidden',
)

# All of the library but its GPU device, which the tests of faults replace. Our threads and the CUDA
# runtime cannot survive being unloaded, hence nodelete.
plugin_core = declare_dependency(
  include_directories: root,
  link_whole: [wrapper_library, gpu_library, cpu_runners],
  link_args: [
    '-Wl,-z,nodelete',
    '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map',
  ],
  dependencies: [threads, plugin_dependencies],
)

plugin_library = shared_library(
  'heddle',
  name_prefix: '',
  dependencies: [plugin_core, gpu_device],
  gnu_symbol_visibility: 'inlineshidden',
)
