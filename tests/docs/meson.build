# Always run, since any page or quoted file may have changed.
examples = custom_target('examples.cc',
  output: 'examples.cc',
  command: [
    find_program('python3', native: true, version: '>=3.15'),
    files('extract.py'),
    meson.project_source_root(),
    '@OUTPUT@',
  ],
  build_always_stale: true,
)

test('docs', executable('lanewise_examples', examples,
  dependencies: lanewise_dep,
  override_options: unoptimised + ['cpp_std=c++20'],
))
