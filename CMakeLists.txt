cmake_minimum_required(VERSION 3.25)
project(Lancer VERSION 0.1.0 LANGUAGES C CXX)

option(LANCER_TESTS "Build the tests" ON)
option(LANCER_VIEWER "Build the viewer, which needs Qt" ON)
option(LANCER_WERROR "Treat warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
# Otherwise CMake pads the path with an empty entry, and libraries load from the working directory.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

find_package(assimp REQUIRED)
find_package(CLI11 REQUIRED)
find_package(embree 4 REQUIRED)
find_package(FastFloat REQUIRED)
find_package(fmt REQUIRED)
find_package(GEOS REQUIRED)
find_package(hwy REQUIRED)
find_package(Iconv REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenImageDenoise 2 REQUIRED)
find_package(OpenImageIO REQUIRED)
find_package(pugixml REQUIRED)
find_package(Qhull REQUIRED)
find_package(TBB REQUIRED)

include(cmake/Layers.cmake)
lancer_layer(math)
lancer_layer(base LIBRARIES fmt::fmt)
lancer_layer(image USES math base LIBRARIES fmt::fmt OpenImageIO::OpenImageIO TBB::tbb)
lancer_layer(scene USES math base image LIBRARIES fmt::fmt)
# pugixml comes first because Assimp exports a copy of its own, which may be another version.
lancer_layer(formats USES scene
  LIBRARIES pugixml::pugixml assimp::assimp FastFloat::fast_float fmt::fmt Iconv::Iconv
    GEOS::geos_c Qhull::qhull_r TBB::tbb)
lancer_layer(kernel USES math)
lancer_layer(compile USES scene kernel LIBRARIES fmt::fmt TBB::tbb)
lancer_layer(render USES compile LIBRARIES embree fmt::fmt hwy::hwy OpenImageDenoise TBB::tbb)
# Loops across rays are still vectorised. Pairing up the x and y of one ray only stalls on memory.
target_compile_options(lancer_render PRIVATE -fno-tree-slp-vectorize)

lancer_layer(inspect USES render LIBRARIES fmt::fmt nlohmann_json::nlohmann_json)
lancer_layer(live USES formats inspect LIBRARIES fmt::fmt TBB::tbb)

include(GNUInstallDirs)
add_subdirectory(apps/cli)
if(LANCER_VIEWER)
  add_subdirectory(apps/viewer)
endif()

if(LANCER_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
