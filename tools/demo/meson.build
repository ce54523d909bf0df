parquet_dep = dependency('parquet', version: '>=24', include_type: 'system',
  required: get_option('parquet'))

executable('lanewise_demo', 'generate.cc', 'main.cc', 'queries.cc',
  parquet_dep.found() ? 'read_parquet.cc' : [],
  cpp_args: '-DLANEWISE_DEMO_PARQUET=@0@'.format(parquet_dep.found().to_int()),
  dependencies: [lanewise_dep, parquet_dep],
)
