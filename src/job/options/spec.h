#pragma once

#include <filesystem>

#include "device/cpu/instruction_set.h"
#include "formats/load_options.h"
#include "job/options/options.h"

namespace lancer::job {

struct Machine {
  std::optional<int> threads;
  std::optional<cpu::InstructionSet> cpu;
};

struct FrameRange {
  int first = 0, last = 0;
};

/// All that is asked of a job: a scene, and a value for each row of the table of options.
struct Spec {
  std::filesystem::path scene;
  LoadOptions load;
  Options options;
  std::optional<FrameRange> frames;
  Machine machine;

  std::filesystem::path output;
  std::optional<double> frame_rate;
  bool stats = false, quiet = false;
  std::filesystem::path checkpoint;
  std::optional<double> checkpoint_seconds;
  bool resume = false;
};

}  // namespace lancer::job
