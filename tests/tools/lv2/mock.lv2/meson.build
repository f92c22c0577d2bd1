mock_manifest = fs.copyfile('manifest.ttl')
mock_plugin = shared_module('mock', 'mock.cpp', name_prefix: '', dependencies: lv2)
