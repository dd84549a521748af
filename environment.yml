# Everything needed to build and test Lancer. `make` installs it into .env/build.
name: lancer
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx=14
  - cmake=4
  - ninja=1
  - tbb-devel=2023
  - libhwy=1.4
  - libopenimageio=3.1
  - openimagedenoise=2.5
  - pugixml=1.15
  - libiconv=1
  - expat=2
  - assimp=6.0
  - draco=1.5
  - meshoptimizer=1
  - simdutf=8
  - minizip=4
  - zlib=1
  - cli11=2.7
  - fmt=12
  - fast_float=8
  - nlohmann_json=3
  - qt6-main=6
  - libgl-devel=1
  - qhull=2020.2
  - geos=3
  - occt=8.0=novtk*
  - ffmpeg=8=lgpl*
  - openmpi=5
  - gtest=1.17
  - rapidcheck=2023.4.13
