find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)
# clang-tidy looks for its settings above the unity files, which are in the build folder.
configure_file(.clang-tidy .clang-tidy COPYONLY)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(lancer_test_support STATIC ${support})
target_include_directories(lancer_test_support PUBLIC .)
target_compile_definitions(lancer_test_support PUBLIC LANCER_SOURCE="${PROJECT_SOURCE_DIR}"
  LANCER_SIMULATOR="$<TARGET_FILE:lancer_simulator>")
# Optimising the tests themselves would take longer than it saves.
target_compile_options(lancer_test_support PUBLIC -O0)
target_link_libraries(lancer_test_support PUBLIC lancer_options lancer_live
  fmt::fmt GTest::gmock OpenImageIO::OpenImageIO pugixml::pugixml rapidcheck TBB::tbb)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp)
list(FILTER sources EXCLUDE REGEX "/tests/viewer/[^/]*$|/race_test.cpp$")
add_executable(lancer_tests ${sources})
lancer_unity_build(lancer_test_support lancer_tests)
# The viewer's tests have a `main` of their own.
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_dependencies(lancer_tests lancer lancer_simulator lancer-gpu-pack lancer-gpu-trial)
set_target_properties(lancer_tests PROPERTIES INSTALL_RPATH $ORIGIN/../lib)
target_compile_definitions(lancer_tests PRIVATE LANCER_PROGRAM="$<TARGET_FILE:lancer>")
target_link_libraries(lancer_tests PRIVATE lancer_library lancer_test_support draco::draco
  meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json ZLIB::ZLIB)
if(LANCER_MPI)
  find_package(MPI REQUIRED COMPONENTS C)
  add_dependencies(lancer_tests lancer_mpi)
endif()
target_compile_definitions(lancer_tests PRIVATE LANCER_MPIRUN="${MPIEXEC_EXECUTABLE}")
gtest_discover_tests(lancer_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600)

# Apart, so that `make races` need build no more than this.
add_executable(lancer_race_tests live/race_test.cpp)
target_link_libraries(lancer_race_tests PRIVATE lancer_test_support)
add_test(NAME Races COMMAND lancer_race_tests)

add_test(NAME Install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh ${CMAKE_COMMAND}
  ${PROJECT_BINARY_DIR} ${PROJECT_SOURCE_DIR} ${CMAKE_CXX_COMPILER})
