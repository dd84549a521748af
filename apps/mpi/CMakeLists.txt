# A plug-in, so that a render that is not under mpirun loads nothing of MPI.
find_package(MPI REQUIRED COMPONENTS C)
add_library(lancer_mpi MODULE communicator.cpp)
set_target_properties(lancer_mpi PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/lancer)
target_include_directories(lancer_mpi PRIVATE ${PROJECT_BINARY_DIR}/layers/render)
target_compile_definitions(lancer_mpi PRIVATE OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
target_link_libraries(lancer_mpi PRIVATE lancer_options MPI::MPI_C)
