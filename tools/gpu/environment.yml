# What compiles the code for NVIDIA's cards. `make` installs it into .env/cuda when it is wanted.
name: lancer-cuda
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clangxx=22
  # The last that drivers from 525 on can load, and that knows Blackwell.
  - cuda-nvcc-tools=12.9
  - cuda-nvvm-tools=12.9
  - cuda-cudart-dev_linux-64=12.9
