# What draws the benchmark report, and checks the code that does.
name: lanewise-report
channels: [conda-forge, nodefaults]
dependencies:
  - python>=3.11
  - matplotlib-base>=3.8
  - jinja2
  - mypy
