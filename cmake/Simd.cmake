# lancer_compile_for_each_instruction_set(LAYER SOURCES...)
#
# Adds to a layer, which has the sources for the baseline already, a copy for AVX2 and for AVX-512.
# The linker keeps one copy of each inline function, and could pick one that needs AVX for code
# that runs anywhere. So these copies keep all their symbols to themselves, but for `run_job`.
function(lancer_compile_for_each_instruction_set layer)
  # Loops across rays are still vectorised. Pairing up the x and y of one ray only stalls on memory.
  set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS -fno-tree-slp-vectorize)
  target_compile_definitions(${layer} PRIVATE LANCER_INSTRUCTION_SET=InstructionSet::baseline
    LANCER_WIDE_SIMD=$<BOOL:${LANCER_WIDE_SIMD}>)
  if(NOT LANCER_WIDE_SIMD)
    return()
  endif()
  set(level_avx2 x86-64-v3)
  set(level_avx512 x86-64-v4)
  set(bits_avx2 256)
  set(bits_avx512 512)
  foreach(set avx2 avx512)
    foreach(source IN LISTS ARGN)
      cmake_path(GET source STEM stem)
      set(copy ${layer}_${stem}_${set})
      add_library(${copy} OBJECT ${source})
      set_target_properties(${copy} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
      target_include_directories(${copy} PRIVATE $<TARGET_PROPERTY:${layer},INCLUDE_DIRECTORIES>)
      target_link_libraries(${copy} PRIVATE lancer_options hwy::hwy)
      target_compile_definitions(${copy} PRIVATE LANCER_INSTRUCTION_SET=InstructionSet::${set}
        LANCER_WIDE_SIMD=1)
      target_compile_options(${copy} PRIVATE -march=${level_${set}} -maes -mpclmul
        $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique>)
      # GCC would copy structs in narrower pieces, and reading those back as one register stalls.
      # Classic mode writes its structs a number at a time, and there the widest pieces stall.
      set(move_bits ${bits_${set}})
      if(stem STREQUAL classic)
        set(move_bits 256)
      endif()
      if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
        target_compile_options(${copy} PRIVATE -mprefer-vector-width=${bits_${set}}
          -mmove-max=${move_bits} -mstore-max=${move_bits}
          -mmemcpy-strategy=vector_loop:-1:align -mmemset-strategy=vector_loop:-1:align)
      endif()
      add_custom_command(OUTPUT ${copy}.o DEPENDS ${copy} $<TARGET_OBJECTS:${copy}> VERBATIM
        COMMAND ${CMAKE_OBJCOPY} --remove-section=.group --wildcard
          --keep-global-symbol=_ZN6lancer3cpu7run_job* $<TARGET_OBJECTS:${copy}> ${copy}.o)
      target_sources(${layer} PRIVATE ${copy}.o)
    endforeach()
  endforeach()
endfunction()
