#include "keeping.h"

#include <utility>

#include <fmt/format.h>

#include "base/draft.h"
#include "render/long/checkpoint_names.h"
#include "streams.h"

namespace lancer::cli {
namespace {

namespace fs = std::filesystem;
using render::CheckpointHeader;
using render::unnamed_checkpoint;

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
    throw Error(fmt::format(
        "cannot resume from {0}: it is of another render; what differs: {1}. It is left as it is, "
        "and `lancer merge {0} -o IMAGE` gives its picture",
        path.string(), unlike));
}

FileLock require_lock(const fs::path& path) {
  std::optional<FileLock> lock = lock_output(path);
  if (!lock)
    throw Error(fmt::format(
        "another render is using {}; wait for it to end, or give each its own --checkpoint",
        path.string()));
  return std::move(*lock);
}

/// Empty if the render can go on from it. The same command again does so unasked, since that gives
/// the same picture.
std::string objection_to(const fs::path& path, const CheckpointHeader& wanted, bool resume) {
  try {
    const CheckpointHeader stored = render::read_checkpoint_header(path);
    if (const std::string unlike = differences(stored, wanted); !unlike.empty())
      return "what differs: " + unlike;
    return resume || stored.schedule == wanted.schedule ? "" : "--resume would go on from it";
  } catch (const Error& failure) {
    return failure.what();
  }
}

/// Also mentions those that are passed over, since nothing else would ever remove them.
render::LockedNumber choose_unnamed(const RenderCommand& command, const fs::path& image,
                                    const CheckpointHeader& wanted) {
  std::optional<render::LockedNumber> chosen;
  std::vector<std::string> remarks;
  const std::vector<int> numbers = render::unnamed_checkpoints(image);
  for (const int number : numbers) {
    const fs::path path = unnamed_checkpoint(image, number);
    const std::string objection = objection_to(path, wanted, command.resume);
    const bool suits = objection.empty() && !chosen;
    std::optional<FileLock> lock = suits && command.resume ? require_lock(path) : lock_output(path);
    std::error_code ignored;
    if (lock && suits) {
      chosen = {number, std::move(*lock)};
    } else if (lock) {
      remarks.push_back(fmt::format(
          "{} ({:.1f} MB) is left from an unfinished render, and can be removed if that is not "
          "wanted; {}",
          path.string(), static_cast<double>(fs::file_size(path, ignored)) / 1e6,
          objection.empty() ? "it is a second try at this one" : objection));
    }
  }
  // An animation renders such a frame again, as it does one that was finished with other settings.
  if (!chosen && command.resume && !command.frames && !numbers.empty())
    require_same_render(unnamed_checkpoint(image, numbers.front()), wanted);
  for (const std::string& remark : remarks) warn(remark);
  return chosen ? std::move(*chosen) : render::lock_new_checkpoint(image);
}

/// The leader chooses and locks for the whole team.
std::pair<fs::path, FileLock> choose(const RenderCommand& command, const Outputs& outputs,
                                     const CheckpointHeader& wanted, const render::Team& team) {
  const bool is_named = !outputs.checkpoint.empty();
  render::LockedNumber chosen;
  if (team.is_leader() && is_named) chosen.lock = require_lock(outputs.checkpoint);
  if (team.is_leader() && !is_named) chosen = choose_unnamed(command, outputs.image, wanted);
  std::array number{static_cast<double>(chosen.number)};
  team.sum_for_all(number);
  return {is_named ? outputs.checkpoint
                   : unnamed_checkpoint(outputs.image, static_cast<int>(number[0])),
          std::move(chosen.lock)};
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

KeepingPlan plan_keeping(const RenderCommand& command, const Outputs& outputs,
                         CheckpointHeader header, const render::Team& team) {
  const bool is_named = !outputs.checkpoint.empty();
  auto [path, lock] = choose(command, outputs, header, team);
  render::Keeping keeping{.path = path,
                          .header = std::move(header),
                          .keeps_finished = is_named,
                          .min_seconds = command.checkpoint_seconds.value_or(is_named ? 1 : 5),
                          .is_paced = !command.checkpoint_seconds};
  keeping.on_failure = [has_warned = false](const std::string& cause) mutable {
    if (!std::exchange(has_warned, true)) warn(cause);
  };
  const bool speaks = team.is_leader() && !command.quiet;
  if (fs::exists(path)) {
    if (is_named && !command.resume)
      throw Error(
          fmt::format("{} exists, and may hold work; add --resume to go on from it, or remove it",
                      path.string()));
    require_same_render(path, keeping.header);
    keeping.resumed = render::read_checkpoint(path);
    if (speaks) tell("Going on from " + path.string());
  } else if (command.resume && speaks && !command.frames) {
    tell(fmt::format("There is no {} yet, so this starts afresh", path.string()));
  }
  require_agreement(keeping, team);
  return {std::move(keeping), std::move(lock)};
}

}  // namespace lancer::cli
