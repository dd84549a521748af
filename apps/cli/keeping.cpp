#include "keeping.h"

#include <utility>

#include <fmt/format.h>

#include "base/text.h"

namespace lancer::cli {
namespace {

namespace fs = std::filesystem;
using render::CheckpointHeader;

/// How many unfinished renders of one image are looked for, past the last gap in their numbers.
constexpr int widest_gap = 20;

fs::path unnamed_checkpoint(const fs::path& image, int number) {
  return fs::path(image).concat(number == 1 ? ".checkpoint.exr"
                                            : fmt::format(".checkpoint-{}.exr", number));
}

/// Those that exist, and then a name that is free.
std::vector<fs::path> unnamed_checkpoints(const fs::path& image) {
  std::vector<fs::path> found;
  int first_free = 0;
  for (int number = 1, last_found = 0; number <= last_found + widest_gap; ++number) {
    if (fs::exists(unnamed_checkpoint(image, number))) {
      found.push_back(unnamed_checkpoint(image, last_found = number));
    } else if (first_free == 0) {
      first_free = number;
    }
  }
  found.push_back(unnamed_checkpoint(image, first_free));
  return found;
}

std::string differences(const CheckpointHeader& stored, const CheckpointHeader& wanted) {
  const auto whole = [](const CheckpointHeader& header) {
    render::Fingerprint fingerprint = header.fingerprint;
    fingerprint["--first-sample"] = std::to_string(header.samples.first);
    fingerprint["--size"] = fmt::format("{}x{}", header.size.width, header.size.height);
    return fingerprint;
  };
  return render::differences(whole(stored), whole(wanted));
}

void require_same_render(const fs::path& path, const CheckpointHeader& wanted) {
  const std::string unlike = differences(render::read_checkpoint_header(path), wanted);
  if (!unlike.empty())
    throw Error(fmt::format("cannot resume from {}: it is of another render; what differs: {}",
                            path.string(), unlike));
}

/// The same command again picks its work up unasked, since that gives the same picture.
fs::path choose_unnamed(const fs::path& image, const CheckpointHeader& wanted, bool resume) {
  const std::vector<fs::path> paths = unnamed_checkpoints(image);
  for (const fs::path& path : std::span(paths).first(paths.size() - 1)) {
    try {
      const CheckpointHeader stored = render::read_checkpoint_header(path);
      if (differences(stored, wanted).empty() && (resume || stored.schedule == wanted.schedule))
        return path;
    } catch (const Error&) {
      if (resume) throw;
    }
  }
  return resume ? paths.front() : paths.back();
}

/// On a cluster, machines may not all see the same files.
void require_agreement(const render::Keeping& keeping, const render::Team& team) {
  std::string all = keeping.header.schedule;
  for (const auto& [name, value] : keeping.header.fingerprint) all += value;
  if (keeping.resumed) all += fmt::format("{}", keeping.resumed->film.mean_samples());
  const auto own = static_cast<double>(std::hash<std::string>()(all) % 1'000'003);
  std::array total{own};
  team.sum_for_all(total);
  if (total[0] != own * team.size())
    throw Error(
        "the ranks do not all see the same scene and checkpoint; put both on a shared file system");
}

}  // namespace

bool has_unnamed_checkpoint(const fs::path& image) { return unnamed_checkpoints(image).size() > 1; }

render::Keeping plan_keeping(const RenderCommand& command, const Outputs& outputs,
                             CheckpointHeader header, const render::Team& team) {
  const bool is_named = !outputs.checkpoint.empty();
  const fs::path path =
      is_named ? outputs.checkpoint : choose_unnamed(outputs.image, header, command.resume);
  render::Keeping keeping{.path = path,
                          .header = std::move(header),
                          .keeps_finished = is_named,
                          .least_seconds = command.checkpoint_seconds.value_or(is_named ? 1 : 5),
                          .is_paced = !command.checkpoint_seconds};
  keeping.on_failure = [has_warned = false](const std::string& cause) mutable {
    if (!std::exchange(has_warned, true))
      fmt::print(stderr, "lancer: warning: {}\n", printable(cause));
  };
  const bool speaks = team.is_leader() && !command.quiet;
  if (fs::exists(path)) {
    if (is_named && !command.resume)
      throw Error(
          fmt::format("{} exists, and may hold work; add --resume to go on from it, or remove it",
                      path.string()));
    require_same_render(path, keeping.header);
    keeping.resumed = render::read_checkpoint(path);
    if (speaks) fmt::print(stderr, "Going on from {}\n", printable(path.string()));
  } else if (command.resume && speaks && !command.frames) {
    fmt::print(stderr, "There is no {} yet, so this starts afresh\n", printable(path.string()));
  }
  require_agreement(keeping, team);
  return keeping;
}

}  // namespace lancer::cli
