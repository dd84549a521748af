# Compiles the kernels for NVIDIA's cards, and embeds them. With no LANCER_CUDA_TOOLS it
# embeds an empty file: all else still builds, and the tests run on the simulator.
set(LANCER_CUDA_TOOLS "" CACHE PATH "Where the packages of tools/gpu/environment.yml are installed")
# A card runs the code of its own major version. The driver compiles the PTX for any later one.
set(LANCER_CUDA_ARCHITECTURES 75 80 90 100 120 CACHE STRING "Compute capabilities, from 75 on")

function(lancer_compile_gpu_code image)
  set(tools ${LANCER_CUDA_TOOLS})
  set(folder ${PROJECT_BINARY_DIR}/cuda)
  set(ptx ${folder}/kernels.ptx)
  set(source ${PROJECT_SOURCE_DIR}/src/device/cuda/kernels/gpu.cu)
  execute_process(COMMAND ${tools}/bin/clang++ -print-resource-dir COMMAND_ERROR_IS_FATAL ANY
    OUTPUT_VARIABLE resources OUTPUT_STRIP_TRAILING_WHITESPACE)

  add_custom_command(OUTPUT ${ptx} DEPENDS ${source} DEPFILE ${ptx}.d VERBATIM
    COMMAND ${tools}/bin/clang++ -x cuda -std=c++20 -O3 -S -fno-exceptions
      --cuda-device-only --cuda-gpu-arch=sm_75 --cuda-feature=+ptx80
      -Wall -Wno-unknown-cuda-version $<$<BOOL:${LANCER_WERROR}>:-Werror>
      # Clang's wrappers of the standard headers need the whole toolkit, so gpu.cu stands in.
      -nocudainc -nocudalib -nobuiltininc -idirafter ${resources}/include -fmath-errno
      -Xclang -mlink-builtin-bitcode -Xclang ${tools}/nvvm/libdevice/libdevice.10.bc
      # Each operation then rounds as it does on the CPU, and in the simulator.
      -ffp-contract=off
      # What a call is given by reference cannot stay in registers.
      -mllvm -inline-threshold=1500
      # Or a struct of over 64 bytes would be copied a byte at a time.
      -mllvm -mem-intrinsic-expand-size=4096
      -I${PROJECT_SOURCE_DIR}/src -Xclang -dependency-file -Xclang ${ptx}.d -Xclang -MT -Xclang ${ptx}
      ${source} -o ${ptx})

  set(parts --image3=kind=ptx,sm=75,file=${ptx})
  foreach(sm IN LISTS LANCER_CUDA_ARCHITECTURES)
    set(cubin ${folder}/sm_${sm}.cubin)
    # Its report on each kernel is kept for `make gpu-check`.
    add_custom_command(OUTPUT ${cubin} ${cubin}.txt DEPENDS ${ptx} VERBATIM
      COMMAND sh -c [["$0" -v -O3 -arch="$1" "$2" -o "$3" 2>"$3.txt" || { cat "$3.txt"; exit 1; }]]
        ${tools}/bin/ptxas sm_${sm} ${ptx} ${cubin})
    list(APPEND cubins ${cubin})
    list(APPEND parts --image3=kind=elf,sm=${sm},file=${cubin})
  endforeach()
  add_custom_command(OUTPUT ${image} DEPENDS ${cubins} VERBATIM
    COMMAND ${tools}/bin/fatbinary --64 --compress-all --create=${image} ${parts})
endfunction()

# For src/device/cuda/gpu_code.cpp, in any target of this folder.
function(lancer_embed_gpu_code)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/cuda)
  if(LANCER_CUDA_TOOLS)
    set(image ${PROJECT_BINARY_DIR}/cuda/kernels.fatbin)
    lancer_compile_gpu_code(${image})
  else()
    set(image ${PROJECT_BINARY_DIR}/cuda/no-kernels)
    if(NOT EXISTS ${image})
      file(TOUCH ${image})
    endif()
  endif()
  set_source_files_properties(src/device/cuda/gpu_code.cpp PROPERTIES OBJECT_DEPENDS ${image}
    COMPILE_DEFINITIONS LANCER_GPU_CODE="${image}")
endfunction()
