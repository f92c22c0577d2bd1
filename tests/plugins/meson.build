test_sources = files(
  'contract_test.cpp',
  'extremes_test.cpp',
  'sweep_test.cpp',
)
