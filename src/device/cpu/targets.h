#pragma once

// Include this before Highway. Each target costs a compilation of the kernel, so only those that
// differ in speed are kept. Scalable vectors are left out because packets have a fixed width.
#define HWY_DISABLED_TARGETS                                                                       \
  (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3_DL | HWY_AVX3_ZEN4 | HWY_AVX3_SPR | HWY_AVX10_2 | HWY_ALL_SVE | \
   HWY_NEON | HWY_NEON_BF16 | HWY_RVV)
