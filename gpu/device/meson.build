# Sets gpu_device, the part that differs between a build with CUDA and one without.
nvcc = find_program('nvcc', '/usr/local/cuda/bin/nvcc', required: get_option('cuda'))
has_cuda = nvcc.found()
summary('GPU code', has_cuda, bool_yn: true)

if not has_cuda
  gpu_device = declare_dependency(sources: files('no_cuda.cpp'))
  subdir_done()
endif

choice = run_command('nvcc-host', nvcc, check: false)
assert(choice.returncode() == 0, choice.stderr())
host_compiler = choice.stdout().split()

known = run_command(nvcc, '--list-gpu-code', check: true).stdout().split()
code = []
foreach arch : get_option('gpu_archs')
  if f'sm_@arch@' in known
    # Each generation's PTX would run on later cards too, so only the oldest's is kept.
    ptx = code.length() == 0 ? f',compute_@arch@' : ''
    code += f'-gencode=arch=compute_@arch@,code=[sm_@arch@@ptx@]'
  endif
endforeach

# Meson's own CUDA support does not track headers.
nvcc_options = files('nvcc.options')
nvcc_command = [
  nvcc, host_compiler, '--options-file', nvcc_options, code, '--threads', '0', '-lineinfo',
  get_option('werror') ? ['-Werror', 'all-warnings'] : [],
  '-Xcompiler', '-fPIC,-fvisibility=hidden',
  '-I', meson.project_source_root(), '-I', meson.project_build_root(),
  '-MD', '-MF', '@DEPFILE@', '-c', '@INPUT@', '-o', '@OUTPUT@',
]
kernel = custom_target(
  'kernel',
  input: 'kernel.cu',
  output: 'kernel.o',
  depfile: 'kernel.d',
  command: nvcc_command,
)

# The nvcc on PATH may be a link or a script, so only it can say where its toolkit is.
toolkit_includes = []
toolkit_libraries = []
steps = run_command(nvcc, host_compiler, '--dryrun', '-c', 'kernel.cu', check: true).stderr()
foreach line : steps.split('\n')
  foreach word : line.split('"')
    if line.startswith('#$ INCLUDES=') and word.startswith('-I')
      toolkit_includes += ['-isystem', word.substring(2)]
    elif line.startswith('#$ LIBRARIES=') and word.startswith('-L') and not word.endswith('stubs')
      toolkit_libraries += word
    endif
  endforeach
endforeach

cuda_runtime = declare_dependency(
  compile_args: toolkit_includes,
  link_args: toolkit_libraries + ['-lcudart_static', '-ldl', '-lrt'],
)
gpu_device = declare_dependency(
  sources: [files('cuda_context.cpp', 'cuda_device.cpp', 'pinned_pool.cpp'), kernel],
  dependencies: cuda_runtime,
)
