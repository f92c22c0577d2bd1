test_sources = [
  files('arithmetic_test.cpp'),
  custom_target(
    input: 'on_gpu.cu',
    output: 'on_gpu.o',
    depfile: 'on_gpu.d',
    command: nvcc_command,
  ),
]
test_dependencies += cuda_runtime
test_devices = ['cuda']
