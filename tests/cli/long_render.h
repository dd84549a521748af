#pragma once

#include "cli/shell.h"

namespace lancer::test {

/// Has glass.scn too, whose lamp makes caustics.
class LongRender : public Cli {
 protected:
  void SetUp() override {
    Cli::SetUp();
    write_text("cli/glass.scn",
               tag("Scene", "",
                   "<Render mode='path'/>" +
                       camera({0, -6, 4}, {0, 0, 0.5}, "xResolution='80' yResolution='48'") +
                       lamp({-3, 1, 5}, "radius='0.5'") + floor_at(0, matte(grey(0.6F))) +
                       sphere(1, {0, 0, 1}, glass(1.5)) + sphere(0.6, {2, 0, 0.6}, matte(red))));
  }

  static void must_run(Text script) {
    const Outcome outcome = run(script);
    ASSERT_EQ(outcome.code, 0) << script << "\n" << outcome.errors;
  }

  /// Alike but for the order in which floats were summed.
  static testing::AssertionResult are_same(Text first, Text second) {
    const int64_t unlike = differing(image(first), image(second), 0.001);
    return unlike == 0 ? testing::AssertionSuccess()
                       : testing::AssertionFailure() << unlike << " pixels differ";
  }

  static bool has(Text name) { return fs::exists(scratch("cli/" + name)); }
};

}  // namespace lancer::test
