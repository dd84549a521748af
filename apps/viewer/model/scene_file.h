#pragma once

#include <QFileSystemWatcher>
#include <QTimer>
#include <map>

#include "model/workspace.h"

namespace lancer::viewer {

/// Loads the workspace's scene in the background, and again whenever one of its files is saved.
class SceneFile : public QObject {
  Q_OBJECT

 public:
  SceneFile(Workspace& workspace, LoadOptions options);

  const std::filesystem::path& path() const { return path_; }
  bool is_loading() const { return is_loading_; }

  void open(const std::filesystem::path& path);
  /// Takes the place of unsaved edits, if the file is sound. That can be undone.
  void reload() { load(path_, Purpose::reload_over_edits); }
  /// The new file is the one that is watched from then on. Otherwise as `Document::save_as`.
  std::optional<std::filesystem::path> save_as(const std::filesystem::path& path);

 Q_SIGNALS:
  /// `diagnostics` is what the command line would have printed. It may be empty.
  void loaded(const QString& diagnostics);
  void refused(const QString& diagnostics);
  /// The file has changed, and was not reloaded since that would have discarded edits.
  void changed_under_edits();
  void loading_changed();

 private:
  enum class Purpose : uint8_t { open, reload, reload_over_edits };
  using Stamp = std::pair<std::filesystem::file_time_type, uintmax_t>;
  using Stamps = std::map<std::filesystem::path, Stamp>;

  void load(const std::filesystem::path& path, Purpose purpose);
  void finish(const std::filesystem::path& path, Purpose purpose, LoadedScene* scene,
              const QString& diagnostics);
  void watch(const std::vector<std::filesystem::path>& files);
  void reload_if_changed();

  Workspace& workspace_;
  LoadOptions options_;
  std::filesystem::path path_;
  Stamps stamps_;
  bool is_loading_ = false;
  bool is_broken_ = false;
  QFileSystemWatcher watcher_;
  QTimer settling_;
  live::Worker loader_;
};

}  // namespace lancer::viewer
