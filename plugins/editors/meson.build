wanted = get_option('editors')
dgl_folder = get_option('dpf') / 'dgl'
cairo = dependency('cairo', required: wanted, include_type: 'system')
x11 = dependency('x11', required: wanted, include_type: 'system')
kissfft = dependency('kissfft-float', required: wanted, include_type: 'system')
has_editors = wanted.require(
  fs.is_dir(dgl_folder) and cairo.found() and x11.found() and kissfft.found(),
  error_message: 'DPF\'s source is not in ' + get_option('dpf'),
).allowed()
summary('Editors', has_editors, bool_yn: true)

editor_libraries = []
if not has_editors
  subdir_done()
endif

# A plugin needs no view: without one, its editor is laid out from its tables.
view_sources = []
foreach name : plugins
  if fs.is_dir('views' / name)
    subdir('views' / name)
  endif
endforeach

editor_dependencies = [
  lv2,
  cairo,
  threads,
  kissfft.partial_dependency(compile_args: true),
  plugin_dependencies,
]

# All but the window. It reads files with the plugins' own code, from the wrapper's library.
editor_core = declare_dependency(
  include_directories: root,
  dependencies: editor_dependencies,
  link_with: wrapper_library,
  link_whole: static_library(
    'editor_core',
    'displays/axis.cpp',
    'displays/contour.cpp',
    'displays/graph.cpp',
    'displays/graph_handles.cpp',
    'displays/outline.cpp',
    'displays/spectrum.cpp',
    'editor.cpp',
    'file_bar.cpp',
    'kit/boxes.cpp',
    'kit/canvas.cpp',
    'kit/desk.cpp',
    'kit/knob.cpp',
    'kit/meters.cpp',
    'kit/switches.cpp',
    'kit/text.cpp',
    'kit/value_entry.cpp',
    'layout.cpp',
    'model/binding.cpp',
    'model/messenger.cpp',
    'model/remote.cpp',
    'model/value_text.cpp',
    'status_line.cpp',
    view_sources,
    include_directories: root,
    dependencies: editor_dependencies,
    gnu_symbol_visibility: 'inlineshidden',
    override_options: ['optimization=1'],
  ),
)

dgl_headers = declare_dependency(
  compile_args: [
    '-isystem' + dgl_folder,
    '-DDGL_CAIRO',
    '-DHAVE_X11',
    '-DDONT_SET_USING_DGL_NAMESPACE',
    '-DNDEBUG',
  ],
  dependencies: [cairo, x11],
)
dgl_sources = []
foreach name : [
  'Application', 'ApplicationPrivateData', 'Cairo', 'Color', 'EventHandlers', 'Geometry',
  'ImageBase', 'SubWidget', 'SubWidgetPrivateData', 'TopLevelWidget', 'TopLevelWidgetPrivateData',
  'Widget', 'WidgetPrivateData', 'Window', 'WindowPrivateData', 'pugl',
]
  dgl_sources += dgl_folder / 'src' / name + '.cpp'
endforeach
dgl = static_library(
  'dgl',
  dgl_sources,
  cpp_args: ['--std=gnu++17', '-w', '-isystem' + dgl_folder / 'src/pugl-upstream/include'],
  dependencies: dgl_headers,
  gnu_symbol_visibility: 'inlineshidden',
  override_options: ['optimization=1'],
)

# Hosts unload an editor's library, which Cairo's caches of fonts would not survive.
editor_libraries += shared_library(
  'editors',
  'entry.cpp',
  'window/surface.cpp',
  'window/window.cpp',
  'window/x11.cpp',
  name_prefix: '',
  link_with: dgl,
  dependencies: [editor_core, dgl_headers],
  link_args: [
    '-Wl,-z,nodelete',
    '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map',
  ],
  gnu_symbol_visibility: 'inlineshidden',
  override_options: ['optimization=1'],
)
