# What `make package` runs. It installs the rest from recipe.yaml.
name: lancer-package
channels:
  - conda-forge
  - nodefaults
dependencies:
  - rattler-build
  - patchelf
