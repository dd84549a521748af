#include <cstdlib>

#include <gtest/gtest.h>

int main(int count, char** arguments) {
  // Property tests draw the same cases every time, unless RC_PARAMS asks for others.
  setenv("RC_PARAMS", "seed=1 noshrink=1", 0);
  testing::InitGoogleTest(&count, arguments);
  return RUN_ALL_TESTS();
}
