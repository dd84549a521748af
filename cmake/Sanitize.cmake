# With LANCER_SANITIZE, the tests and the fuzzers share one build. It needs Clang.
set(checks address,undefined,float-cast-overflow)
add_compile_options(-fsanitize=${checks} -fno-sanitize-recover=all -O1 -g1
  -D_GLIBCXX_ASSERTIONS)
add_link_options(-fsanitize=${checks})
# CMake leaves this out if the C compiler is from there and finds it unaided, but Clang is not.
foreach(prefix IN LISTS CMAKE_PREFIX_PATH)
  add_link_options("LINKER:-rpath,${prefix}/lib")
endforeach()

# Call once the targets exist.
function(lancer_finish_sanitized_build)
  # The fuzzers are guided by the code that reads, and not by the far busier code that traces.
  foreach(layer base image scene formats compile)
    target_compile_options(lancer_${layer} PRIVATE -fsanitize=fuzzer-no-link)
  endforeach()
  # Optimising these with their checks takes far longer than the tests spend in them.
  foreach(target lancer_formats lancer_arguments lancer)
    target_compile_options(${target} PRIVATE -O0)
  endforeach()
endfunction()
