# The oldest Highway and Meson that Lanewise supports.
name: lanewise-oldest
channels: [conda-forge, nodefaults]
dependencies:
  - libhwy=1.2
  - python=3.15
  - pip
  - pip: [meson==1.3.*]
