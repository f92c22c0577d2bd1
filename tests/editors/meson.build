editors_test = executable(
  'editors_test',
  'controls_test.cpp',
  'desktop.cpp',
  'displays_test.cpp',
  'jalv_test.cpp',
  'layout_test.cpp',
  'screenshots.cpp',
  'status_test.cpp',
  'studio.cpp',
  'window_test.cpp',
  dependencies: [editor_core, support_dep, x11, dependency('dl')],
  link_depends: bundle,
  override_options: ['optimization=0'],
)

# The widgets are tested through the strip.
if 'strip' in plugins
  test('editors', editors_test, env: {'HEDDLE_DEVICE': 'cpu'}, timeout: 900)
  test('editors on cuda', editors_test, args: '[gpu]', env: {'HEDDLE_DEVICE': 'cuda'}, suite: 'cuda')
  test(
    'editors on a desktop',
    find_program('with-desktop'),
    args: [editors_test, '[desktop]'],
    # The count of bytes in use would include malloc's cache.
    env: {'HEDDLE_DEVICE': 'cpu', 'GLIBC_TUNABLES': 'glibc.malloc.tcache_count=0'},
    timeout: 900,
  )
endif
