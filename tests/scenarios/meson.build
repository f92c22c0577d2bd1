# Benchmarks that `heddle bench` cannot express. They print their figures and assert nothing.
executable(
  'scenarios',
  'loading.cpp',
  'main.cpp',
  'playing.cpp',
  'recovering.cpp',
  'soak.cpp',
  'stage.cpp',
  cpp_args: build_root_argument,
  dependencies: rig_dep,
  link_depends: bundle,
)
