benchmark_dep = dependency('benchmark', version: '>=1.8', include_type: 'system',
  required: get_option('benchmarks'))
if not benchmark_dep.found()
  subdir_done()
endif

compiler = meson.get_compiler('cpp')
with_peers = get_option('peers').enabled()

lanewise_bench = executable('lanewise_bench',
  'compute/aggregate.cc',
  'compute/arithmetic.cc',
  'compute/bitmap.cc',
  'compute/closure.cc',
  'compute/comparator.cc',
  'compute/compare.cc',
  'compute/select.cc',
  'compute/sort.cc',
  'harness/case.cc',
  'harness/columns.cc',
  'harness/lineup.cc',
  'harness/machine.cc',
  'harness/options.cc',
  'harness/plan.cc',
  'harness/stream.cc',
  'harness/stream_loop.cc',
  'harness/timer.cc',
  'harness/types.cc',
  'main.cc',
  'span/convert.cc',
  cpp_args: [
    '-DLANEWISE_COMPILER="@0@ @1@"'.format(compiler.get_id(), compiler.version()),
    '-DLANEWISE_BENCH_VERSION="@0@"'.format(meson.project_version()),
  ],
  dependencies: [lanewise_dep, hwy_dep, benchmark_dep] + (with_peers ? [peers_dep] : []),
)

if with_peers
  test('benchmarks agree with the peers', lanewise_bench,
    args: ['--all', '--check', '--filter', '/1024/'], timeout: 300)
endif
