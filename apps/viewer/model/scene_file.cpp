#include "model/scene_file.h"

#include "base/text.h"
#include "model/relay.h"
#include "theme.h"

namespace lancer::viewer {
namespace {

namespace fs = std::filesystem;

/// An editor's save is several steps, between which the file may be absent or half written.
constexpr int settling_milliseconds = 80;

std::pair<fs::file_time_type, uintmax_t> stamp_of(const fs::path& file) {
  std::error_code absent;
  return {fs::last_write_time(file, absent), fs::file_size(file, absent)};
}

}  // namespace

SceneFile::SceneFile(Workspace& workspace, LoadOptions options)
    : workspace_(workspace),
      options_(std::move(options)),
      loader_([this](const std::string& message) {
        relay(this,
              [this, text = to_qt(message)] { finish(path_, Purpose::reload, nullptr, text); });
      }) {
  settling_.setSingleShot(true);
  settling_.setInterval(settling_milliseconds);
  connect(&settling_, &QTimer::timeout, this, &SceneFile::reload_if_changed);
  const auto settle = [this] { settling_.start(); };
  connect(&watcher_, &QFileSystemWatcher::fileChanged, this, settle);
  connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, settle);
}

void SceneFile::open(const fs::path& path) { load(path, Purpose::open); }

std::optional<fs::path> SceneFile::save_as(const fs::path& path) {
  auto backup = workspace_.save_as(path);
  // The file now says all that the command line said of a model.
  if (workspace_.document()->version().file->model) options_ = {.mode = options_.mode};
  path_ = path;
  load(path, Purpose::reload);  // Its lines have moved.
  return backup;
}

void SceneFile::load(const fs::path& path, Purpose purpose) {
  if (path.empty()) return;
  // Before reading, so that a save while it is being read is not missed.
  stamps_.try_emplace(path);
  for (auto& [file, stamp] : stamps_) stamp = stamp_of(file);
  is_loading_ = true;
  Q_EMIT loading_changed();
  loader_.post([this, path, purpose](const std::stop_token& outdated) {
    Diagnostics diagnostics;
    std::shared_ptr<LoadedScene> scene;
    std::string summary;
    try {
      scene = std::make_shared<LoadedScene>(load_with_source(path, diagnostics, options_));
    } catch (const Error& failure) {
      summary = printable(failure.what());
    }
    const std::string text = to_string(diagnostics);
    relay(this, [=, this, said = to_qt(trim(text + summary))] {
      if (!outdated.stop_requested()) finish(path, purpose, scene.get(), said);
    });
  });
}

void SceneFile::finish(const fs::path& path, Purpose purpose, LoadedScene* scene,
                       const QString& diagnostics) {
  is_loading_ = false;
  const live::Document* document = workspace_.document();
  if (scene != nullptr || document == nullptr) path_ = path;
  if (path == path_) is_broken_ = scene == nullptr;
  const bool holds_back =
      purpose == Purpose::reload && document != nullptr && document->has_unsaved_edits();
  if (scene == nullptr) {
    watch(document == nullptr ? std::vector<fs::path>{} : document->description().files);
    Q_EMIT refused(diagnostics);
  } else {
    watch(scene->description.files);
    if (holds_back) {
      if (scene->model || !document->was_saved_as(scene->source.text)) Q_EMIT changed_under_edits();
    } else {
      const bool is_new = purpose == Purpose::open || document == nullptr;
      is_new ? workspace_.open(std::move(*scene)) : workspace_.reload(std::move(*scene));
      Q_EMIT loaded(diagnostics);
    }
  }
  Q_EMIT loading_changed();
  if (!is_broken_ || stamps_[path_] != stamp_of(path_)) settling_.start();
}

/// Folders are watched too: many editors save by putting a new file in the old one's place.
void SceneFile::watch(const std::vector<fs::path>& files) {
  Stamps stamps{{path_, {}}};
  for (const fs::path& file : files) stamps.try_emplace(file);
  QStringList names;
  for (auto& [file, stamp] : stamps) {
    stamp = stamps_.contains(file) ? stamps_[file] : stamp_of(file);
    std::error_code ignored;
    const fs::path real = fs::weakly_canonical(fs::absolute(file, ignored), ignored);
    for (const fs::path& each : {real, real.parent_path()}) {
      if (fs::exists(each, ignored)) names.append(to_qt(each.string()));
    }
  }
  stamps_ = std::move(stamps);
  names.removeDuplicates();
  if (const QStringList old = watcher_.files() + watcher_.directories(); !old.empty())
    watcher_.removePaths(old);
  if (!names.empty()) watcher_.addPaths(names);
}

void SceneFile::reload_if_changed() {
  if (is_loading_) return;  // `finish` looks again.
  const auto has_changed = [](const auto& entry) { return entry.second != stamp_of(entry.first); };
  // A broken scene may only have lacked a file that is there now.
  if (is_broken_ || std::ranges::any_of(stamps_, has_changed)) load(path_, Purpose::reload);
}

}  // namespace lancer::viewer
