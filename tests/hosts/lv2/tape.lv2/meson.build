tape_manifest = fs.copyfile('manifest.ttl')
tape_plugins = shared_module(
  'tape',
  'tape.cpp',
  name_prefix: '',
  dependencies: [lv2, sndfile_dep],
  link_depends: tape_manifest,
  override_options: ['optimization=0'],
)
