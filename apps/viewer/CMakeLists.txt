find_package(Qt6 6.4 REQUIRED COMPONENTS OpenGL Widgets)

# A library, so that tests and benchmarks drive the very window that users get.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
list(FILTER sources EXCLUDE REGEX "/main.cpp$")
add_library(lancer_window STATIC ${sources})
# Most of the time for each file would go into Qt's headers.
set_target_properties(lancer_window PROPERTIES AUTOMOC ON UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 7)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/lancer_window_autogen/mocs_compilation.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(lancer_window PUBLIC .)
# The kernel and TBB have their own uses for the word `emit`.
target_compile_definitions(lancer_window PUBLIC QT_NO_KEYWORDS)
target_compile_options(lancer_window PRIVATE -O1)
target_link_libraries(lancer_window
  PUBLIC lancer_live Qt6::Widgets
  PRIVATE lancer_options Qt6::OpenGL TBB::tbb)

add_executable(lancer-viewer main.cpp)
target_link_libraries(lancer-viewer PRIVATE lancer_options lancer_arguments lancer_window TBB::tbb)
add_dependencies(lancer lancer-viewer)

