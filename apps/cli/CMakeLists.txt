file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(lancer ${sources})
target_compile_definitions(lancer PRIVATE LANCER_VERSION="${PROJECT_VERSION}")
target_link_libraries(lancer
  PRIVATE lancer_options lancer_formats lancer_render CLI11::CLI11 FastFloat::fast_float fmt::fmt TBB::tbb)

include(GNUInstallDirs)
install(TARGETS lancer)
