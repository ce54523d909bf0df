# What `tools/dev` installs when the system lacks it. The compiler is the system's.
name: lanewise
channels: [conda-forge, nodefaults]
dependencies:
  - libhwy=1.4
  - cpu_features>=0.9
  - cpp-expected>=1.1
  - gtest>=1.14
  - benchmark>=1.8
  - meson>=1.3
  - ninja
  - cmake
  - pkg-config
