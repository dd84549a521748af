#pragma once

#include <filesystem>
#include <optional>

#include "device/cpu/instruction_set.h"
#include "formats/load.h"
#include "inspect/record.h"
#include "render/options.h"

// Each command returns its exit code, or throws `Error`.

namespace lancer::cli {

inline constexpr int exit_done = 0;
inline constexpr int exit_failed = 1;
inline constexpr int exit_wrong_usage = 2;
inline constexpr int exit_interrupted = 130;

inline constexpr const char* no_display_message =
    "there is no display to open the viewer on; `lancer render` writes the picture to a file, and "
    "`lancer inspect` prints a pixel's rays";

struct Machine {
  std::optional<int> threads;
  std::optional<cpu::InstructionSet> cpu;
};

struct FrameRange {
  int first = 0, last = 0;
};

/// What the commands that trace rays have in common.
struct TracingCommand {
  std::filesystem::path scene;
  LoadOptions load;
  render::Options options;
  Machine machine;
  std::optional<FrameRange> frames;
};

struct RenderCommand : TracingCommand {
  std::filesystem::path output;
  bool stats = false, quiet = false;
  std::filesystem::path checkpoint;
  std::optional<double> checkpoint_seconds;
  bool resume = false;
};

struct MergeCommand {
  std::vector<std::filesystem::path> parts;
  std::filesystem::path output;
  std::optional<double> exposure;
  std::optional<Tone> tone;
  std::set<render::LayerKind> layers;
  bool no_denoise = false, quiet = false;
};

struct InspectCommand : TracingCommand {
  inspect::PixelQuery pixel;
  bool json = false;
  std::filesystem::path output;
};

struct ViewCommand : TracingCommand {
  std::optional<inspect::PixelQuery> pixel;
  char* const* words = nullptr;  ///< The whole command line, as `main` got it.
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
int run(const MergeCommand& command);
int run(const InspectCommand& command);
int run(const ViewCommand& command);
int run(const CheckCommand& command);
int run(const DiffCommand& command);

/// Loads a scene, and prints its diagnostics whether or not that succeeds.
LoadedScene load_and_report(const std::filesystem::path& path, const LoadOptions& options);

}  // namespace lancer::cli
