# shellcheck shell=bash
# Shared by the scripts under tools/: environments in .env/, builds in build/.
set -euo pipefail
shopt -s inherit_errexit

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
jobs=${JOBS:-$(getconf _NPROCESSORS_ONLN)}

say() { printf '\n== %s\n' "$*" >&2; }
die() { echo "${0##*/}: $*" >&2; exit 1; }
have() { command -v "$1" >/dev/null; }

# Moves to a new directory, $scratch, which is removed when the script ends.
enter_scratch() {
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  cd "$scratch"
}

# create_env NAME: makes .env/NAME from its file, again whenever that file changes.
create_env() {
  local prefix=$root/.env/$1 spec=$root/tools/environments/$1.yml conda
  [[ $1 != base ]] || spec=$root/environment.yml
  cmp -s "$spec" "$prefix/environment.yml" && return
  conda=$(type -P micromamba mamba conda | head -n 1) || [[ $conda ]] ||
    die "install micromamba, mamba or conda, which will fetch these packages:"$'\n'"$(grep '^ *-' "$spec")"
  say "Creating .env/$1"
  rm -rf "$prefix"
  "$conda" env create --yes --prefix "$prefix" --file "$spec" >&2 || die "could not create .env/$1"
  cp "$spec" "$prefix/environment.yml"
}

# use_tools NAME: puts an environment's programs first.
use_tools() {
  create_env "$1"
  PATH=$root/.env/$1/bin:$PATH
}

# use_libraries NAME: puts an environment's programs and libraries first.
use_libraries() {
  use_tools "$1"
  local prefix=$root/.env/$1
  export PKG_CONFIG_PATH=$prefix/lib/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
  export CMAKE_PREFIX_PATH=$prefix${CMAKE_PREFIX_PATH:+:$CMAKE_PREFIX_PATH}
  # Its libraries need its libstdc++, which may be newer than the compiler's.
  export LDFLAGS="-L$prefix/lib -Wl,-rpath,$prefix/lib${LDFLAGS:+ $LDFLAGS}"
}

# use_compiler NAME PROGRAM: compiles with an environment's compiler.
use_compiler() {
  create_env "$1"
  export CXX=$root/.env/$1/bin/$2
}

system_has_dependencies() {
  have meson && have ninja && have cmake && have pkg-config &&
    printf '1.3\n%s\n' "$(meson --version)" | sort -CV &&
    pkg-config --exists 'libhwy >= 1.2' 'gtest >= 1.12' 'benchmark >= 1.8' &&
    cmake -S "$root/tools/environments/probe" -B "$root/build/probe" --fresh &>/dev/null
}

# Takes the dependencies from the system if it has them all, else from .env/base.
use_dependencies() {
  have "${CXX:-c++}" || die "install a C++ compiler, such as GCC 16"
  if [[ -d $root/.env/base ]] || ! system_has_dependencies; then use_libraries base; fi
}

need_rust() { have cargo || die "install Rust 1.100 or later, which builds arrow-rs"; }

# configure NAME [MESON_OPTION...]: sets up build/NAME, unless it has these options already.
configure() {
  local dir=$root/build/$1 options=${*:2}
  [[ -f $dir/build.ninja && -f $dir/options && $(<"$dir/options") == "$options" ]] && return
  meson setup --reconfigure "$dir" "$root" "${@:2}" >&2
  echo "$options" >"$dir/options"
}

# compile NAME TARGET...
compile() { ninja -C "$root/build/$1" -j "$jobs" "${@:2}" >&2; }

# build_with COMPILER "PACKAGE..." ARG...: compiles and links as a caller would, by pkg-config.
build_with() {
  local text flags
  text=$(pkg-config --cflags --libs "$2")
  read -ra flags <<<"$text ${LDFLAGS-}"
  "$1" -std=c++20 "${@:3}" "${flags[@]}"
}

# install_packages NAME...: installs the Debian packages that are missing.
install_packages() {
  have apt-get || die "this needs Debian or Ubuntu, for the packages $*"
  dpkg -s "$@" &>/dev/null && return
  say "Installing $*"
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  ((EUID == 0)) || apt=(sudo "${apt[@]}")
  "${apt[@]}" update
  "${apt[@]}" install --no-install-recommends "$@" >/dev/null
}

# build_tests NAME [MESON_OPTION...]: builds build/NAME/tests/lanewise_tests.
build_tests() {
  say "Building $1"
  configure "$@"
  compile "$1" tests/lanewise_tests
}
