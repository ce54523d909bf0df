project('lanewise', 'cpp',
  version: '0.1.0',
  meson_version: '>=1.3',
  default_options: [
    'cpp_std=c++20',
    'optimization=2',
    'debug=false',
    'b_ndebug=true',
    'warning_level=2',
    'pkgconfig.relocatable=true',
  ],
)

hwy_dep = dependency('libhwy', version: '>=1.2', include_type: 'system')
cpu_features_dep = dependency('CpuFeatures',
  method: 'cmake', modules: 'CpuFeatures::cpu_features', include_type: 'system')
expected_dep = dependency('tl-expected', modules: 'tl::expected', include_type: 'system')

subdir('lib')
meson.override_dependency('lanewise', lanewise_dep)

wanted = {}
foreach part : ['tests', 'benchmarks', 'demo']
  wanted += {part: get_option(part).disable_auto_if(meson.is_subproject()).allowed()}
endforeach

if get_option('peers').enabled()
  subdir('bench/peers')
endif
if wanted['tests']
  subdir('tests')
endif
if wanted['benchmarks']
  subdir('bench')
endif
if wanted['demo']
  subdir('tools/demo')
endif

summary({'targets': lanewise_targets} + wanted + {'peers': get_option('peers').enabled()},
  bool_yn: true, list_sep: ' ')
