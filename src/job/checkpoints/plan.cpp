#include "job/checkpoints/plan.h"

#include <utility>

#include <fmt/format.h>

#include "base/draft.h"
#include "job/checkpoints/names.h"
#include "job/options/print.h"

namespace lancer::job {
namespace {

namespace fs = std::filesystem;

std::string header_differences(const CheckpointHeader& stored, const CheckpointHeader& wanted) {
  const auto whole = [](const CheckpointHeader& header) {
    Fingerprint fingerprint = header.fingerprint;
    fingerprint["--first-sample"] = std::to_string(header.samples.first);
    fingerprint["--size"] = text_of(header.size);
    return fingerprint;
  };
  return differences(whole(stored), whole(wanted));
}

void require_same_render(const fs::path& path, const CheckpointHeader& wanted) {
  const std::string unlike = header_differences(read_checkpoint_header(path), wanted);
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
    const CheckpointHeader stored = read_checkpoint_header(path);
    if (const std::string unlike = header_differences(stored, wanted); !unlike.empty())
      return "what differs: " + unlike;
    return resume || stored.schedule == wanted.schedule ? "" : "--resume would go on from it";
  } catch (const Error& failure) {
    return failure.what();
  }
}

/// Also mentions those that are passed over, since nothing else would ever remove them.
LockedNumber choose_unnamed(const Spec& spec, const fs::path& image, const CheckpointHeader& wanted,
                            const Console& console) {
  std::optional<LockedNumber> chosen;
  std::vector<std::string> remarks;
  const std::vector<int> numbers = unnamed_checkpoints(image);
  for (const int number : numbers) {
    const fs::path path = unnamed_checkpoint(image, number);
    const std::string objection = objection_to(path, wanted, spec.resume);
    const bool suits = objection.empty() && !chosen;
    std::optional<FileLock> lock = suits && spec.resume ? require_lock(path) : lock_output(path);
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
  if (!chosen && spec.resume && !spec.frames && !numbers.empty())
    require_same_render(unnamed_checkpoint(image, numbers.front()), wanted);
  for (const std::string& remark : remarks) console.warn(remark);
  return chosen ? std::move(*chosen) : lock_new_checkpoint(image);
}

/// The root chooses and locks for all ranks.
std::pair<fs::path, FileLock> choose(const Spec& spec, const Outputs& outputs,
                                     const CheckpointHeader& wanted,
                                     const render::Communicator& communicator,
                                     const Console& console) {
  const bool is_named = !outputs.checkpoint.empty();
  LockedNumber chosen;
  if (communicator.is_root() && is_named) chosen.lock = require_lock(outputs.checkpoint);
  if (communicator.is_root() && !is_named)
    chosen = choose_unnamed(spec, outputs.image, wanted, console);
  const auto number = static_cast<int>(communicator.sum(chosen.number));
  return {is_named ? outputs.checkpoint : unnamed_checkpoint(outputs.image, number),
          std::move(chosen.lock)};
}

/// On a cluster, machines may not all see the same files.
void require_agreement(const CheckpointSettings& settings,
                       const render::Communicator& communicator) {
  std::string all = settings.header.schedule;
  for (const auto& [name, value] : settings.header.fingerprint) all += value;
  if (settings.resumed) all += fmt::format("{}", settings.resumed->film.mean_samples());
  const auto own = static_cast<double>(std::hash<std::string>()(all) % 1'000'003);
  if (communicator.sum(own) != own * communicator.size())
    throw Error(
        "the ranks do not all see the same scene and checkpoint; put both on a shared file system");
}

}  // namespace

CheckpointPlan plan_checkpoints(const Spec& spec, const Outputs& outputs, CheckpointHeader header,
                                const render::Communicator& communicator, const Console& console) {
  const bool is_named = !outputs.checkpoint.empty();
  auto [path, lock] = choose(spec, outputs, header, communicator, console);
  CheckpointSettings settings{.path = path,
                              .header = std::move(header),
                              .keeps_finished = is_named,
                              .min_seconds = spec.checkpoint_seconds.value_or(is_named ? 1 : 5),
                              .is_paced = !spec.checkpoint_seconds};
  settings.on_failure = [warn = console.warn,
                         has_warned = false](const std::string& cause) mutable {
    if (!std::exchange(has_warned, true)) warn(cause);
  };
  const bool speaks = communicator.is_root() && !spec.quiet;
  if (fs::exists(path)) {
    if (is_named && !spec.resume)
      throw Error(
          fmt::format("{} exists, and may hold work; add --resume to go on from it, or remove it",
                      path.string()));
    require_same_render(path, settings.header);
    settings.resumed = read_checkpoint(path);
    if (speaks) console.tell("Going on from " + path.string());
  } else if (spec.resume && speaks && !spec.frames) {
    console.tell(fmt::format("There is no {} yet, so this starts afresh", path.string()));
  }
  require_agreement(settings, communicator);
  return {std::move(settings), std::move(lock)};
}

}  // namespace lancer::job
