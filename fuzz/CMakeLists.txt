add_library(lancer_fuzz_harness STATIC harness.cpp package.cpp)
target_include_directories(lancer_fuzz_harness PUBLIC ..)
target_link_libraries(lancer_fuzz_harness PUBLIC lancer_options lancer_job
  PRIVATE ZLIB::ZLIB)
target_link_libraries(lancer_test_support PUBLIC lancer_fuzz_harness)

# Every build compiles the entry point, so that the linter sees it. Only Clang can link it.
add_library(lancer_fuzz_entry OBJECT main.cpp)
target_link_libraries(lancer_fuzz_entry PUBLIC lancer_fuzz_harness TBB::tbb)
if(LANCER_SANITIZE)
  add_executable(lancer_fuzz)
  target_link_libraries(lancer_fuzz PRIVATE lancer_fuzz_entry)
  target_link_options(lancer_fuzz PRIVATE -fsanitize=fuzzer)
  add_dependencies(lancer_fuzz lancer)
endif()
