project('engine', 'cpp', default_options: ['cpp_std=c++20', 'warning_level=2', 'werror=true'])

# An engine with a Highway of its own hands it to Lanewise. The macro shows where it arrives.
meson.override_dependency('libhwy', declare_dependency(
  dependencies: dependency('hwy', method: 'cmake', modules: 'hwy::hwy', include_type: 'system'),
  compile_args: '-DENGINE_HIGHWAY',
  version: '1.2',
))

executable('engine', '../engine.cc', '../main.cc', dependencies: dependency('lanewise'))
