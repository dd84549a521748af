find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(lancer_tests ${sources})
add_dependencies(lancer_tests lancer)
target_include_directories(lancer_tests PRIVATE .)
target_compile_definitions(lancer_tests PRIVATE
  LANCER_PROGRAM="$<TARGET_FILE:lancer>" LANCER_SOURCE="${PROJECT_SOURCE_DIR}")
# Optimising the tests themselves would take longer than it saves.
target_compile_options(lancer_tests PRIVATE -O0)
target_link_libraries(lancer_tests PRIVATE lancer_options lancer_formats lancer_render
  fmt::fmt GTest::gmock OpenImageIO::OpenImageIO pugixml::pugixml rapidcheck TBB::tbb)
gtest_discover_tests(lancer_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600)
