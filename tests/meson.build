gtest_dep = dependency('gtest', version: '>=1.12', include_type: 'system')

# Most test code runs once, so optimising it would cost more time than it saves.
unoptimised = ['optimization=0']

test_support_lib = static_library('test_support',
  files(
    'support/decode.cc',
    'support/encode.cc',
    'support/generate.cc',
    'support/guarded.cc',
    'support/order.cc',
    'support/pool.cc',
    'support/run.cc',
    'support/types.cc',
    'support/value.cc',
  ),
  dependencies: [lanewise_dep, gtest_dep],
  override_options: ['optimization=1'],
)

test_support_dep = declare_dependency(
  link_with: test_support_lib,
  include_directories: include_directories('.'),
  dependencies: [lanewise_dep, gtest_dep, dependency('threads')],
)

test_main = files('main.cc')
interop_sources = []

tests = executable('lanewise_tests',
  test_main,
  interop_sources,
  files(
    'support/generate_test.cc',
  ),
  dependencies: test_support_dep,
  override_options: unoptimised,
)
test('lanewise', tests, args: '--gtest_brief=1', timeout: 900, verbose: true)

if get_option('peers').enabled()
  subdir('peers')
endif
