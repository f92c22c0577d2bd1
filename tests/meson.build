catch2 = dependency('catch2', include_type: 'system')
build_root_argument = '-DBUILD_ROOT="@0@"'.format(meson.project_build_root())

catch_dep = declare_dependency(
  include_directories: root,
  dependencies: catch2,
  link_whole: static_library(
    'main',
    'support/main.cpp',
    cpp_args: [build_root_argument, '-DHAS_CUDA=@0@'.format(has_cuda)],
    include_directories: root,
    dependencies: catch2,
    override_options: ['optimization=0'],
  ),
)

rig_dep = declare_dependency(
  dependencies: [host_dep, sndfile_dep, lv2, xsimd],
  link_with: static_library(
    'support',
    'support/audio.cpp',
    'support/files.cpp',
    'support/process.cpp',
    'support/raw_instance.cpp',
    'support/rig.cpp',
    'support/scene.cpp',
    dependencies: [host_dep, sndfile_dep, lv2],
    override_options: ['optimization=1'],
  ),
)

support_dep = declare_dependency(dependencies: [catch_dep, rig_dep])

# Each suite's meson.build sets test_sources, and may change the three variables before it.
foreach name : ['plugins', 'wrapper', 'faults', 'realtime'] + (has_cuda ? ['lanes'] : []) + plugins
  if fs.exists(name / 'meson.build')
    test_dependencies = [support_dep]
    test_bundle = bundle
    test_devices = ['cpu', 'threads', 'cuda']
    subdir(name)
    suite = executable(
      f'@name@_test',
      test_sources,
      dependencies: test_dependencies,
      link_depends: test_bundle,
      # Only the suites that compute references repay the time that optimising takes.
      override_options: [(name in plugins or name == 'plugins') ? 'optimization=1' : 'optimization=0'],
    )
    foreach device : test_devices
      test(f'@name@ on @device@', suite, env: {'HEDDLE_DEVICE': device}, suite: device, timeout: 900)
    endforeach
  endif
endforeach

subdir('hosts')
subdir('scenarios')
if jack.found()
  subdir('serve')
endif
subdir('tools')
if has_editors
  subdir('editors')
endif
