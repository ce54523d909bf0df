# The Arm build's libraries, for linux-aarch64. tools/emulation/fetch-aarch64 adds Debian's.
name: lanewise-aarch64
channels: [conda-forge, nodefaults]
dependencies:
  - libhwy>=1.3
  - cpp-expected>=1.1
