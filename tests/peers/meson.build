peer_tests = executable('lanewise_peer_tests',
  test_main,
  files(
    'arrow_cpp.cc',
    'differences.cc',
    'differences_test.cc',
    'differential_test.cc',
    'evaluate.cc',
    'integration_test.cc',
  ),
  dependencies: [test_support_dep, peers_dep, dependency('arrow', include_type: 'system')],
  override_options: unoptimised,
)
test('peers', peer_tests, args: '--gtest_brief=1', timeout: 900, verbose: true)
