instrument_manifest = fs.copyfile('manifest.ttl')
mock_instrument = shared_module('instrument', 'instrument.cpp', name_prefix: '', dependencies: lv2)
