add_library(lancer_trial_file STATIC trial_file.cpp)
target_link_libraries(lancer_trial_file PRIVATE lancer_options)
target_include_directories(lancer_trial_file PUBLIC
  $<TARGET_PROPERTY:lancer_device,INTERFACE_INCLUDE_DIRECTORIES>)

add_executable(lancer-gpu-pack pack.cpp)
target_link_libraries(lancer-gpu-pack PRIVATE lancer_options lancer_trial_file lancer_arguments
  TBB::tbb)

# It needs no shared library. So these are compiled again, with fmt inline, and only the embedded
# kernels come from the layer's archive.
set(host_code driver.cpp gpu.cpp pool_memory.cpp uploaded_scene.cpp wavefront.cpp)
list(TRANSFORM host_code PREPEND ${PROJECT_SOURCE_DIR}/src/device/cuda/)
add_library(lancer_trial_host_code OBJECT ${host_code})
set_target_properties(lancer_trial_host_code PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_link_libraries(lancer_trial_host_code PUBLIC lancer_trial_file fmt::fmt-header-only)
add_executable(lancer-gpu-trial trial.cpp)
add_dependencies(lancer-gpu-trial lancer_device)
target_link_libraries(lancer-gpu-trial PRIVATE lancer_options lancer_trial_host_code
  $<TARGET_FILE:lancer_device> ${CMAKE_DL_LIBS})
if(NOT LANCER_SANITIZE)
  target_link_options(lancer-gpu-trial PRIVATE -static-libstdc++ -static-libgcc)
endif()
