project('lanewise', 'cpp',
  version: '0.1.0',
  meson_version: '>=1.3',
  default_options: [
    'cpp_std=c++23',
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

# The tests also build with the oldest compiler that the library supports, which has no <print>.
has_print = meson.get_compiler('cpp').has_header('print')
wanted = {}
foreach part : ['tests', 'benchmarks', 'demo']
  option = get_option(part).disable_auto_if(meson.is_subproject())
  option = option.require(part == 'tests' or has_print, error_message: 'it needs C++23 <print>')
  wanted += {part: option.allowed()}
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
