name: lanewise-lint
channels: [conda-forge, nodefaults]
dependencies:
  - clang-tools=22
  - clang-format=22
  - clangxx=22
  - shellcheck
