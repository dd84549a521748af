#pragma once

#include <filesystem>
#include <optional>

#include "formats/load.h"
#include "render/instruction_set.h"
#include "render/options.h"

// Each command returns its exit code, or throws `Error`.

namespace lancer::cli {

inline constexpr int exit_done = 0;
inline constexpr int exit_failed = 1;
inline constexpr int exit_wrong_usage = 2;
inline constexpr int exit_interrupted = 130;

struct RenderCommand {
  std::filesystem::path scene, output;
  LoadOptions load;
  render::Options options;
  std::optional<int> threads;
  std::optional<render::InstructionSet> cpu;
  bool stats = false, quiet = false;
};

struct CheckCommand {
  std::filesystem::path scene;
  LoadOptions load;
};

struct DiffCommand {
  std::filesystem::path first, second, heat_map;
  double tolerance = 2;
};

int run(const RenderCommand& command);
int run(const CheckCommand& command);
int run(const DiffCommand& command);

/// Loads a scene, and prints its diagnostics whether or not that succeeds.
LoadedScene load_and_report(const std::filesystem::path& path, const LoadOptions& options);

}  // namespace lancer::cli
