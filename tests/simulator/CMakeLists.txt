# It has the name of NVIDIA's driver, and stands in for that when its folder is in LD_LIBRARY_PATH.
add_library(lancer_simulator SHARED driver.cpp kernels.cpp)
set_target_properties(lancer_simulator PROPERTIES OUTPUT_NAME cuda SUFFIX .so.1
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/simulator)
# Only headers, as on a card.
target_include_directories(lancer_simulator PRIVATE
  $<TARGET_PROPERTY:lancer_device,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(lancer_simulator PRIVATE lancer_options TBB::tbb)
set_source_files_properties(kernels.cpp PROPERTIES COMPILE_OPTIONS "-O1;-ffp-contract=off")
