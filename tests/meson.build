gtest_dep = dependency('gtest', version: '>=1.12', include_type: 'system')

# Most test code runs once, so optimising it would cost more time than it saves.
unoptimised = ['optimization=0']

test_support_lib = static_library('test_support',
  files(
    'support/decode.cc',
    'support/encode.cc',
    'support/expect.cc',
    'support/generate.cc',
    'support/guarded.cc',
    'support/inspect.cc',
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
  # Clang warns inside libstdc++ 12's std::stable_sort.
  compile_args: '-Wno-deprecated-declarations',
  dependencies: [lanewise_dep, gtest_dep, dependency('threads')],
)

# Apart from the rest of the support, because it replaces operator new.
fixtures_lib = static_library('fixtures',
  files(
    'support/array_checks.cc',
    'support/case.cc',
    'support/heap.cc',
    'support/kernel.cc',
    'support/span_checks.cc',
  ),
  dependencies: test_support_dep,
  override_options: ['optimization=1'],
)

# The loops around a closure are compiled in its caller, so these keep the build's optimisation.
closure_tests_lib = static_library('closure_tests', 'compute/closure_kernels.cc',
  dependencies: test_support_dep,
)

test_main = files('main.cc')
subdir('interop')

tests = executable('lanewise_tests',
  test_main,
  interop_sources,
  files(
    'array/array_test.cc',
    'array/buffer_test.cc',
    'array/data_type_test.cc',
    'array/typed_array_test.cc',
    'base/target_test.cc',
    'base/value_type_test.cc',
    'compute/aggregate_kernels.cc',
    'compute/aggregate_test.cc',
    'compute/arithmetic_kernels.cc',
    'compute/boolean_kernels.cc',
    'compute/byte_rows_test.cc',
    'compute/comparator_test.cc',
    'compute/comparison_kernels.cc',
    'compute/joining_test.cc',
    'compute/literal_test.cc',
    'compute/model_test.cc',
    'compute/operand_test.cc',
    'compute/ownership_test.cc',
    'compute/pitfalls_test.cc',
    'compute/selection_kernels.cc',
    'compute/sharing_test.cc',
    'compute/sort_kernels.cc',
    'compute/sort_routes_test.cc',
    'compute/thread_test.cc',
    'compute/try_closure_test.cc',
    'span/convert_kernels.cc',
    'span/distant_test.cc',
    'span/division_test.cc',
    'span/filter_bits_test.cc',
    'span/filter_routes_test.cc',
    'span/huge_test.cc',
    'span/multiplication_test.cc',
    'span/pitfalls_test.cc',
    'span/sparse_indices_test.cc',
    'span/take_bits_test.cc',
    'span/views_test.cc',
    'span/words_test.cc',
    'support/generate_test.cc',
  ),
  link_whole: [closure_tests_lib, fixtures_lib],
  dependencies: test_support_dep,
  override_options: unoptimised,
)
test('lanewise', tests, args: '--gtest_brief=1', timeout: 900, verbose: true)

# For the thread sanitizer, whose runtime has an operator new of its own.
executable('lanewise_thread_tests', test_main, 'compute/thread_test.cc', 'interop/import_test.cc',
  dependencies: test_support_dep,
  override_options: unoptimised,
  build_by_default: false,
)

subdir('docs')

if get_option('peers').enabled()
  subdir('peers')
endif
