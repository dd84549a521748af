# A program of its own, which Lancer runs for STEP and IGES files.
find_package(OpenCASCADE REQUIRED)
add_executable(lancer-cad main.cpp bodies.cpp document.cpp parts.cpp)
set_target_properties(lancer-cad PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/lancer
  INSTALL_RPATH $ORIGIN UNITY_BUILD ON)
target_include_directories(lancer-cad PRIVATE ${PROJECT_BINARY_DIR}/layers/formats)
target_include_directories(lancer-cad SYSTEM PRIVATE ${OpenCASCADE_INCLUDE_DIR})
# The time is all spent in the library.
target_compile_options(lancer-cad PRIVATE -O1)
target_link_libraries(lancer-cad PRIVATE lancer_options nlohmann_json::nlohmann_json
  TKDEIGES TKDESTEP TKMesh TKXCAF)
add_dependencies(lancer lancer-cad)
