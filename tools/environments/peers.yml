# Arrow C++, which Lanewise is checked and timed against, and the demo's Parquet reader.
name: lanewise-peers
channels: [conda-forge, nodefaults]
dependencies:
  - libarrow=25
  - libarrow-compute=25
  - libparquet=25
