# What `tools/dev` installs when the system lacks it. The compiler is the system's.
name: lanewise
channels: [conda-forge, nodefaults]
dependencies:
  - libhwy=1.4
  - cpu_features>=0.9
  - cpp-expected>=1.3
  - gtest>=1.18
  - benchmark>=1.9
  - meson>=1.12
  - ninja
  - cmake>=4.4
  - python=3.15
  - pkg-config
