gpu_library = static_library(
  'gpu',
  'device/driver_thread.cpp',
  'device/host_memory.cpp',
  'device/thread_device.cpp',
  'device/watched_device.cpp',
  'instance/asset.cpp',
  'instance/chore.cpp',
  'instance/overdub.cpp',
  'instance/placement.cpp',
  'instance/player.cpp',
  'instance/player_route.cpp',
  'instance/preferences.cpp',
  'instance/provisioner.cpp',
  'job/runner.cpp',
  'schedule/scheduler.cpp',
  'schedule/stream.cpp',
  # Without it, a prefetch for writing fetches a line that must then be asked for again.
  cpp_args: host_machine.cpu_family() == 'x86_64' ? '-mprfchw' : [],
  include_directories: root,
  dependencies: threads,
  gnu_symbol_visibility: 'inlineshidden',
)

# The baseline comes first, so that the linker keeps its copy of any inline function in common.
instruction_sets = [['baseline', []]]
if host_machine.cpu_family() == 'x86_64'
  avx2 = ['-mavx2', '-mfma']
  instruction_sets += [
    ['avx2', avx2],
    ['avx512', avx2 + ['-mavx512f', '-mavx512cd', '-mavx512vl', '-mavx512bw', '-mavx512dq']],
  ]
endif

# These checks fall on every temporary Lanes value, and would make a processor three times slower.
fewer_checks = []
if get_option('b_sanitize').contains('address')
  fewer_checks = [
    '-fno-sanitize=alignment,null,object-size,pointer-overflow,vptr',
    '-fno-sanitize-address-use-after-scope',
  ]
endif

cpu_runners = []
foreach instruction_set : instruction_sets
  set_name = instruction_set[0]
  foreach name : set_name in get_option('instruction_sets') ? plugins : []
    cpu_runners += static_library(
      f'@name@_@set_name@',
      'job/cpu_runner.cpp',
      cpp_args: instruction_set[1] + fewer_checks + [
        '-fno-math-errno',
        f'-DHEDDLE_PLUGIN=@name@',
        f'-DHEDDLE_PROCESSOR_HEADER="common/@name@/processor.hpp"',
        f'-DHEDDLE_RUNNER=@set_name@_runner',
      ],
      include_directories: root,
      dependencies: xsimd,
      gnu_symbol_visibility: 'inlineshidden',
    )
  endforeach
endforeach

subdir('device')
