# Runs at the end of an installation. Copies what the installed programs need from `environment` into
# lib/lancer, so that they still run when the checkout has gone.
cmake_policy(VERSION 3.25)
set(root "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}")
set(bundle "${CMAKE_INSTALL_PREFIX}/lib/lancer")

# These are loaded by name at run time, so nothing links to them.
file(GLOB loaded "${environment}/lib/libOpenImageDenoise_device_cpu.so*" "${environment}/lib/libtbbmalloc.so.2")
file(INSTALL ${loaded} DESTINATION "${bundle}" FOLLOW_SYMLINK_CHAIN MESSAGE_NEVER)
set(programs "${root}/bin/lancer")
if(has_viewer)
  list(APPEND programs "${root}/bin/lancer-viewer")
  foreach(plugin platforms/libqxcb.so platforms/libqoffscreen.so
      xcbglintegrations/libqxcb-glx-integration.so)
    cmake_path(GET plugin PARENT_PATH kind)
    list(APPEND loaded "${environment}/lib/qt6/plugins/${plugin}")
    file(INSTALL "${environment}/lib/qt6/plugins/${plugin}" DESTINATION "${bundle}/plugins/${kind}" MESSAGE_NEVER)
    file(RPATH_SET FILE "${root}/lib/lancer/plugins/${plugin}" NEW_RPATH "$ORIGIN/../..")
  endforeach()
  file(INSTALL "${environment}/fonts/DejaVuSans.ttf" "${environment}/fonts/Inconsolata-Regular.ttf"
    DESTINATION "${bundle}/fonts" MESSAGE_NEVER)
  file(INSTALL "${CMAKE_CURRENT_LIST_DIR}/fonts.conf" DESTINATION "${bundle}" MESSAGE_NEVER)
endif()

file(GLOB plug_in "${root}/lib/lancer/liblancer_mpi.so" "${root}/lib/lancer/lancer-cad")
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${programs} MODULES ${loaded} ${plug_in}
  RESOLVED_DEPENDENCIES_VAR needed UNRESOLVED_DEPENDENCIES_VAR optional
  CONFLICTING_DEPENDENCIES_PREFIX twice)
foreach(name IN LISTS twice_FILENAMES)
  list(APPEND needed "${name}")
endforeach()
foreach(library IN LISTS needed)
  cmake_path(GET library FILENAME name)
  if(EXISTS "${environment}/lib/${name}")
    file(INSTALL "${environment}/lib/${name}" DESTINATION "${bundle}" FOLLOW_SYMLINK_CHAIN MESSAGE_NEVER)
  endif()
endforeach()

# Only the copies are used from now on, whether or not the checkout is still there.
foreach(program IN LISTS programs plug_in)
  file(RPATH_SET FILE "${program}" NEW_RPATH "$ORIGIN/../lib/lancer:$ORIGIN")
endforeach()
file(REAL_PATH "${root}/lib/liblancer.so" library)
file(RPATH_SET FILE "${library}" NEW_RPATH "$ORIGIN/lancer")
message(STATUS "Installing: the libraries that Lancer needs, in ${bundle}")
