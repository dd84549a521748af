package:
  name: lancer
  version: 0.1.0

source:
  path: ..

build:
  number: 0
  script:
    - cmake -S . -B out -G Ninja -DCMAKE_BUILD_TYPE=Release -DLANCER_TESTS=OFF
      -DLANCER_CUDA_TOOLS="$BUILD_PREFIX"
      -DCMAKE_PREFIX_PATH="$PREFIX" -DCMAKE_INSTALL_PREFIX="$PREFIX"
    - cmake --build out --parallel "$CPU_COUNT"
    - cmake --install out

requirements:
  build:
    - gxx_linux-64 14.*
    - cmake 4.*
    - ninja
    # As in tools/gpu/environment.yml. Only what they compile goes into the package.
    - clangxx 22.*
    - cuda-nvcc-tools 12.9.*
    - cuda-nvvm-tools 12.9.*
  # The versions are those of environment.yml. Most libraries pin themselves for running.
  host:
    - assimp 6.0.*
    - cli11 2.7.*
    - draco 1.5.*
    - expat 2.*
    - fast_float 8.*
    - ffmpeg 8.* lgpl*
    - fmt 12.*
    - geos 3.*
    - libgl-devel 1.*
    - libhwy 1.4.*
    - libiconv 1.*
    - libopenimageio 3.1.*
    - meshoptimizer 1.*
    - minizip 4.*
    - nlohmann_json 3.*
    - occt 8.0.* novtk*
    - openimagedenoise 2.5.*
    - openmpi 5.*
    - pugixml 1.15.*
    - qhull 2020.2.*
    - qt6-main 6.*
    - simdutf 8.*
    - tbb-devel 2023.*
    - zlib 1.*
  run:
    - ${{ pin_compatible("draco", upper_bound="x.x") }}
    - ${{ pin_compatible("libopenimageio", upper_bound="x.x") }}
    - ${{ pin_compatible("meshoptimizer", upper_bound="x") }}
    - ${{ pin_compatible("openimagedenoise", upper_bound="x.x") }}

tests:
  - script:
      - lancer render "$PREFIX/share/lancer/examples/die.scn" --mode path --size 64x48

about:
  summary: A fast ray tracer for exact solids and meshes, and one you can look inside
