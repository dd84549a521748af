# The tree is relocatable: programs find their plug-in and any bundled libraries by relative paths.
include(CMakePackageConfigHelpers)

set(reference ${PROJECT_BINARY_DIR}/reference)
file(MAKE_DIRECTORY ${reference})
add_custom_command(OUTPUT ${reference}/lancer.1 ${reference}/lancer
  COMMAND lancer --manual-page > ${reference}/lancer.1
  COMMAND lancer --bash-completion > ${reference}/lancer
  DEPENDS lancer VERBATIM)
add_custom_target(products ALL DEPENDS ${reference}/lancer.1 lancer lancer_library)

install(TARGETS lancer RUNTIME DESTINATION bin)
install(TARGETS lancer_library EXPORT Lancer LIBRARY DESTINATION lib)
if(LANCER_VIEWER)
  install(TARGETS lancer-viewer RUNTIME DESTINATION bin)
endif()
if(LANCER_CAD)
  install(TARGETS lancer-cad RUNTIME DESTINATION lib/lancer)
endif()
if(LANCER_MPI)
  add_dependencies(products lancer_mpi)
  install(TARGETS lancer_mpi LIBRARY DESTINATION lib/lancer)
endif()

# For the captions of contact sheets. OpenImageIO comes with the first.
find_file(LANCER_CAPTION_FONT NAMES DroidSans.ttf DejaVuSans.ttf PATHS ${CMAKE_PREFIX_PATH} /usr
  PATH_SUFFIXES share/fonts/OpenImageIO share/fonts/truetype/dejavu REQUIRED)
configure_file(${LANCER_CAPTION_FONT} lib/lancer/caption.ttf COPYONLY)
install(FILES ${PROJECT_BINARY_DIR}/lib/lancer/caption.ttf DESTINATION lib/lancer)

install(DIRECTORY library/include/ DESTINATION include)
install(EXPORT Lancer NAMESPACE Lancer:: FILE LancerConfig.cmake DESTINATION lib/cmake/Lancer)
write_basic_package_version_file(LancerConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/LancerConfigVersion.cmake DESTINATION lib/cmake/Lancer)

install(FILES ${reference}/lancer.1 DESTINATION share/man/man1)
install(FILES ${reference}/lancer DESTINATION share/bash-completion/completions)
install(DIRECTORY examples DESTINATION share/lancer)
install(DIRECTORY docs/ DESTINATION share/doc/lancer)

if(LANCER_BUNDLE)
  list(GET CMAKE_PREFIX_PATH 0 environment)
  install(CODE "set(environment [[${environment}]])\nset(has_viewer ${LANCER_VIEWER})")
  install(SCRIPT cmake/Bundle.cmake)
endif()
