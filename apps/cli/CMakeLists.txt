# The viewer is a program of its own, and reads the same command line.
add_library(lancer_arguments STATIC arguments.cpp reference.cpp)
target_include_directories(lancer_arguments INTERFACE .)
target_compile_definitions(lancer_arguments PRIVATE LANCER_VERSION="${PROJECT_VERSION}")
# CLI11 takes long to optimise, and runs once.
target_compile_options(lancer_arguments PRIVATE -O1)
target_link_libraries(lancer_arguments
  PUBLIC lancer_job lancer_inspect
  PRIVATE lancer_options CLI11::CLI11 fmt::fmt)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(arguments|reference).cpp$")
add_executable(lancer ${sources})
lancer_unity_build(lancer)
target_link_libraries(lancer PRIVATE lancer_options lancer_arguments fmt::fmt
  OpenImageIO::OpenImageIO TBB::tbb ${CMAKE_DL_LIBS})

