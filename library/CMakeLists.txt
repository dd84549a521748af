add_library(lancer_library SHARED scene.cpp rendering.cpp)
set_target_properties(lancer_library PROPERTIES OUTPUT_NAME lancer EXPORT_NAME Lancer
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  INSTALL_RPATH $ORIGIN/lancer)
target_include_directories(lancer_library
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
target_compile_features(lancer_library PUBLIC cxx_std_20)
target_link_libraries(lancer_library PRIVATE lancer_options lancer_job lancer_inspect TBB::tbb)
