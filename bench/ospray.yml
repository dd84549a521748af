# Apart from peers.yml, since the two need different versions of Python.
name: lancer-ospray
channels:
  - conda-forge
  - nodefaults
dependencies:
  - numpy
  - ospray=3.2
