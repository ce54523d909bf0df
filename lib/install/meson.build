# What other builds need beside the archive: the headers, lanewise.pc and a CMake package.

if meson.is_subproject()
  subdir_done()
endif

install_subdir('../../include/lanewise', install_dir: get_option('includedir'))

# Spelled out, because the library's own list would give callers the flags of cpu_features, and
# perhaps -isystem /usr/include, which breaks libstdc++'s headers.
import('pkgconfig').generate(
  name: 'lanewise',
  description: 'SIMD kernels for columns in the Apache Arrow layout',
  requires: 'libhwy >= 1.2',
  libraries: [
    '-L${libdir}',
    '-llanewise',
    cpu_features_dep.partial_dependency(link_args: true),
    expected_dep.as_system('non-system'),
  ],
  extra_cflags: lanewise_public_args,
)

cmake = import('cmake')
cmake.configure_package_config_file(
  name: 'lanewise',
  input: 'lanewiseConfig.cmake.in',
  configuration: {
    'INCLUDEDIR': get_option('includedir'),
    'LIBDIR': get_option('libdir'),
    'PUBLIC_ARGS': ';'.join(lanewise_public_args),
  },
)
cmake.write_basic_package_version_file(
  name: 'lanewise',
  version: meson.project_version(),
  compatibility: 'SameMinorVersion',
)
