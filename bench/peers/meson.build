# arrow-rs and Arrow C++ behind peers.h, for the benchmarks and the differential tests.

# Cargo knows best what is stale. Its output takes minutes, so all build directories share it.
arrow_rs = custom_target('arrow_rs',
  output: 'liblanewise_arrow_rs.a',
  command: [
    'sh', '-c',
    '(cd "$1" && "$2" build --release --locked) && cp -p "$CARGO_TARGET_DIR/release/${3##*/}" "$3"',
    'sh', meson.current_source_dir() / 'arrow_rs', find_program('cargo'), '@OUTPUT@',
  ],
  env: {
    'CARGO_TARGET_DIR': meson.project_source_root() / 'build' / 'cargo',
    'RUSTC': find_program('rustc').full_path(),
  },
  build_always_stale: true,
  console: true,
)
cargo_lock = import('fs').read('arrow_rs/Cargo.lock')
arrow_rs_version = cargo_lock.split('name = "arrow-array"\nversion = "')[1].split('"')[0]

peers_include = include_directories('..')
peers_lib = static_library('lanewise_peers',
  'arrow_cpp/elementwise.cc',
  'arrow_cpp/function.cc',
  'arrow_cpp/peer.cc',
  'arrow_cpp/select.cc',
  'arrow_cpp/sort.cc',
  'arrow_rs/peer.cc',
  cpp_args: f'-DLANEWISE_ARROW_RS_VERSION="@arrow_rs_version@"',
  include_directories: peers_include,
  dependencies: [
    lanewise_dep,
    dependency('arrow-compute', version: '>=25', include_type: 'system'),
  ],
)

peers_dep = declare_dependency(
  compile_args: '-DLANEWISE_WITH_PEERS',
  include_directories: peers_include,
  link_with: [peers_lib, arrow_rs],
  dependencies: [lanewise_dep, dependency('threads'), dependency('dl')],
)
