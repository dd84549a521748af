# The peers that come as Python modules. `make bench` installs them into .env/peers.
name: lancer-peers
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - libllvm20
  - pip
  - pip:
      - bpy==5.0.*
      - manifold3d==3.*
      - mitsuba==3.9.*
