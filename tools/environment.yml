# Linters, and the Python that runs the benchmarks. Kept apart so that a user's build stays small.
name: lancer-tools
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-tools=22
  - clangxx=22
  - compiler-rt=22
  - python=3.13
  - numpy
  - pillow
  - ruff
  - mypy
