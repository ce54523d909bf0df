# A current GCC.
name: lanewise-gcc
channels: [conda-forge, nodefaults]
dependencies:
  - gxx>=15
