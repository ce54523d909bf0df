# What draws the benchmark report, and checks the code that does.
name: lanewise-report
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.15
  - pip
  - pip: [matplotlib>=3.11, jinja2>=3.1, mypy>=2.5, ruff>=0.17]
