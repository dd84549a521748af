#include "device/cuda/gpu.h"

// cmake/Cuda.cmake names the file. The zeros make an empty one a text that the driver refuses.
asm(".pushsection .rodata\n"
    ".balign 64\n"
    "lancer_gpu_code:\n"
    ".incbin \"" LANCER_GPU_CODE
    "\"\n"
    "lancer_gpu_code_end:\n"
    ".zero 64\n"
    ".popsection");

extern "C" [[gnu::visibility("hidden")]] const char lancer_gpu_code[], lancer_gpu_code_end[];

std::span<const char> lancer::cuda::gpu_code() { return {+lancer_gpu_code, +lancer_gpu_code_end}; }
