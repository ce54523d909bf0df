highway_names = {
  'x86_64': {
    'sse4': 'HWY_SSE4',
    'avx2': 'HWY_AVX2',
    'avx512': 'HWY_AVX3',
    'avx512_zen4': 'HWY_AVX3_ZEN4',
  },
  'aarch64': {'neon': 'HWY_NEON_WITHOUT_AES', 'sve': 'HWY_SVE', 'sve2': 'HWY_SVE2'},
}.get(host_machine.cpu_family(), {})

lanewise_targets = ['scalar']
highway_targets = ['HWY_SCALAR']
foreach target, highway_name : highway_names
  if target in get_option('targets')
    lanewise_targets += target
    highway_targets += highway_name
  endif
endforeach

# A fused a * b + c in a caller's closure would give another answer on some CPUs.
lanewise_public_args = ['-ffp-contract=off']

private_args = [
  '-DHWY_COMPILE_ALL_ATTAINABLE',
  '-DHWY_DISABLED_TARGETS=(~(@0@))'.format('|'.join(highway_targets)),
  # The same one-lane fallback with every compiler.
  '-DHWY_BROKEN_EMU128=1',
  # See can_run in base/cpu_info.cc.
  '-DHWY_AVX3_ENABLE_AVX512BF16=0',
  # Merging the copies of small structs into 16-byte loads stalls on the stores just before them.
  '-fno-tree-slp-vectorize',
  # Position-independent code could otherwise inline none of a file's own exported functions.
  '-fno-semantic-interposition',
  '-fno-exceptions',
  # With --gc-sections a program then keeps only the kernels that it calls.
  '-ffunction-sections',
  '-fdata-sections',
]
# GCC would clear and copy even small objects with `rep`, which takes 10 ns to start.
private_args += meson.get_compiler('cpp').get_supported_arguments('-mstringop-strategy=libcall')

# The slowest files come first, so that they do not finish alone.
sources = files(
  'span/aggregate.cc',
  'span/arithmetic.cc',
  'span/arithmetic_blocks.cc',
  'span/bit_arithmetic.cc',
  'span/bit_count.cc',
  'span/blocks.cc',
  'span/boolean.cc',
  'span/bytes/compare.cc',
  'span/bytes/keys.cc',
  'span/compare.cc',
  'span/convert.cc',
  'span/division.cc',
  'span/filter.cc',
  'span/filter_bits.cc',
  'span/if_else.cc',
  'span/indices.cc',
  'span/sort/close_keys.cc',
  'span/sort/few_keys.cc',
  'span/sort/network.cc',
  'span/sort/passes.cc',
  'span/sort/sort.cc',
  'span/sort/sort_items.cc',
  'span/sort/sorter.cc',
  'span/sort/value_keys.cc',
  'span/streaming.cc',
  'span/take.cc',
  'array/array.cc',
  'array/bitmap.cc',
  'array/buffer.cc',
  'array/check_contents.cc',
  'array/check_shape.cc',
  'array/data_type.cc',
  'array/default_pool.cc',
  'array/layout.cc',
  'array/make.cc',
  'array/make_nested.cc',
  'array/nested_array.cc',
  'array/nulls.cc',
  'array/print.cc',
  'array/print_type.cc',
  'array/retype.cc',
  'array/validate_type.cc',
  'base/cpu_info.cc',
  'base/float16.cc',
  'base/result.cc',
  'base/target.cc',
  'compute/aggregate.cc',
  'compute/arithmetic.cc',
  'compute/boolean.cc',
  'compute/compare/comparison.cc',
  'compute/compare/narrow.cc',
  'compute/compare/narrow_bytes.cc',
  'compute/compare/narrow_encoded.cc',
  'compute/compare/predicate.cc',
  'compute/indices.cc',
  'compute/literal.cc',
  'compute/mask.cc',
  'compute/order/comparator.cc',
  'compute/order/gathered_order.cc',
  'compute/order/nested_order.cc',
  'compute/order/string_order.cc',
  'compute/order/value_order.cc',
  'compute/output.cc',
  'compute/select/concat.cc',
  'compute/select/filter.cc',
  'compute/select/filter_ranges.cc',
  'compute/select/gather.cc',
  'compute/select/gather_variable_size.cc',
  'compute/select/if_else.cc',
  'compute/select/matched_sides.cc',
  'compute/select/sharing.cc',
  'compute/select/take.cc',
  'compute/select/unify.cc',
  'compute/side.cc',
  'compute/sort/sort.cc',
  'compute/sort/sort_plan.cc',
  'compute/sort/variable_keys.cc',
  'compute/validity.cc',
  'interop/export.cc',
  'interop/format.cc',
  'interop/import.cc',
)

public_include = include_directories('../include')

lanewise_lib = static_library('lanewise', sources,
  include_directories: public_include,
  cpp_args: lanewise_public_args + private_args,
  dependencies: [hwy_dep, cpu_features_dep, expected_dep],
  # The engines that link it may have no newer standard.
  override_options: ['cpp_std=c++20'],
  pic: true,
  install: not meson.is_subproject(),
)

lanewise_dep = declare_dependency(
  link_with: lanewise_lib,
  include_directories: public_include,
  compile_args: lanewise_public_args,
  dependencies: expected_dep,
)

subdir('install')
