# Warnings for everything that we compile.
add_library(lancer_options INTERFACE)
target_compile_options(lancer_options INTERFACE
  -Wall -Wextra -Wshadow -Wno-missing-field-initializers $<$<BOOL:${LANCER_WERROR}>:-Werror>
  # These let arithmetic vectorise and fuse. Unlike fast-math, they keep infinities and NaNs.
  -fno-math-errno -fno-trapping-math -ffp-contract=fast)

# lancer_layer(NAME [USES layers...] [LIBRARIES third-party targets...])
#
# Makes the target lancer_NAME from src/NAME. Its include directory holds only a link to that one
# folder, so including a layer that is not in USES fails to compile.
function(lancer_layer name)
  cmake_parse_arguments(LAYER "" "" "USES;LIBRARIES" ${ARGN})
  set(folder ${PROJECT_SOURCE_DIR}/src/${name})
  set(include_root ${PROJECT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${include_root})
  file(CREATE_LINK ${folder} ${include_root}/${name} SYMBOLIC)
  list(TRANSFORM LAYER_USES PREPEND lancer_)

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(lancer_${name} STATIC ${sources})
  target_include_directories(lancer_${name} PUBLIC ${include_root})
  target_link_libraries(lancer_${name} PUBLIC ${LAYER_USES} PRIVATE lancer_options ${LAYER_LIBRARIES})

  # A layer of headers alone is compiled once too, so that its includes are held to the same rule.
  if(NOT sources)
    file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/src ${folder}/*.h)
    list(TRANSFORM headers REPLACE "(.+)" "#include \"\\1\"\n")
    string(JOIN "" includes ${headers})
    file(CONFIGURE OUTPUT ${include_root}/all_headers.cpp CONTENT "${includes}")
    target_sources(lancer_${name} PRIVATE ${include_root}/all_headers.cpp)
  endif()
endfunction()

# lancer_unity_build(TARGETS...)
#
# Compiles the sources of each folder as one file, since the compiler and clang-tidy spend most of
# their time on headers. So the private names of a folder's files must differ.
function(lancer_unity_build)
  if(NOT LANCER_UNITY)
    return()
  endif()
  foreach(target IN LISTS ARGN)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
      cmake_path(ABSOLUTE_PATH source)
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(GET folder FILENAME group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
  endforeach()
endfunction()

# Parsing these again for each file would take a third of the time. The usual build does without,
# since clang-tidy reads its commands and cannot use GCC's precompiled headers.
function(lancer_precompile_headers)
  set(common <algorithm> <array> <cmath> <filesystem> <functional> <map> <memory> <optional> <set>
    <span> <string> <variant> <vector> <fmt/format.h>)
  # Not `device`: with them, an unoptimised GCC rejects Highway's prefetches.
  foreach(layer image scene formats compile studio render job inspect live)
    target_precompile_headers(lancer_${layer} PRIVATE ${common})
  endforeach()
  target_precompile_headers(lancer PRIVATE ${common})
  if(LANCER_TESTS)
    target_precompile_headers(lancer_tests PRIVATE ${common} <gmock/gmock.h>)
  endif()
endfunction()
