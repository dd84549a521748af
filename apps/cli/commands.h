#pragma once

#include <filesystem>
#include <optional>

#include "formats/load.h"
#include "inspect/record.h"
#include "job/options/spec.h"

// Each command returns its exit code, or throws `Error`.

namespace lancer::cli {

inline constexpr int exit_done = 0;
inline constexpr int exit_failed = 1;
inline constexpr int exit_wrong_usage = 2;
inline constexpr int exit_interrupted = 130;

inline constexpr const char* no_display_message =
    "there is no display to open the viewer on; `lancer render` writes the picture to a file, and "
    "`lancer inspect` prints a pixel's rays";

struct RenderCommand : job::Spec {
  std::vector<std::filesystem::path> scenes;
};

struct MergeCommand : job::Spec {
  std::vector<std::filesystem::path> parts;
};

struct InspectCommand : job::Spec {
  inspect::PixelQuery pixel;
  bool json = false;
};

struct ViewCommand : job::Spec {
  std::optional<inspect::PixelQuery> pixel;
  char* const* words = nullptr;  ///< The whole command line, as `main` got it.
};

struct CheckCommand : job::Spec {};

struct DevicesCommand {};

struct DiffCommand {
  std::filesystem::path first, second, heat_map;
  double tolerance = 2;
};

int run(const RenderCommand& command);
int run(const MergeCommand& command);
int run(const InspectCommand& command);
int run(const ViewCommand& command);
int run(const CheckCommand& command);
int run(const DevicesCommand& command);
int run(const DiffCommand& command);

/// Loads a scene, and prints its diagnostics whether or not that succeeds.
LoadedScene load_and_report(const std::filesystem::path& path, const LoadOptions& options);

}  // namespace lancer::cli
