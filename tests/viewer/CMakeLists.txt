find_package(Qt6 REQUIRED COMPONENTS Test Widgets)

add_library(lancer_driver STATIC driver.cpp)
target_include_directories(lancer_driver PUBLIC .)
target_link_libraries(lancer_driver PUBLIC lancer_window Qt6::Test PRIVATE lancer_options)

file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
add_executable(lancer_viewer_tests main.cpp ${sources})
lancer_unity_build(lancer_viewer_tests)
add_dependencies(lancer_viewer_tests lancer_simulator)
target_link_libraries(lancer_viewer_tests PRIVATE lancer_driver lancer_test_support)
add_test(NAME Viewer
  COMMAND ${PROJECT_SOURCE_DIR}/tools/with-display $<TARGET_FILE:lancer_viewer_tests>)
set_tests_properties(Viewer PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900)
