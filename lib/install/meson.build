# What other builds need beside the archive: the headers, lanewise.pc and a CMake package.
# lanewise.pc survives a move of its prefix under the option pkgconfig.relocatable=true.

if meson.is_subproject()
  subdir_done()
endif

install_subdir('../../include/lanewise', install_dir: get_option('includedir'))

import('pkgconfig').generate(lanewise_lib,
  name: 'lanewise',
  description: 'SIMD kernels for columns in the Apache Arrow layout',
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
