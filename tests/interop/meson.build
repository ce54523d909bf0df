interop_sources = files(
  'c_abi_first_test.cc',
  'c_abi_last_test.cc',
  'export_test.cc',
  'format_test.cc',
  'import_test.cc',
  'malformed_test.cc',
  'round_trip_test.cc',
)
