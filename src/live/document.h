#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>

#include "formats/load.h"

namespace lancer::live {

/// A scene at one moment of its editing. Copies are cheap, and may go to other threads.
struct Version {
  std::shared_ptr<const LoadedScene> file;
  scene::Description description;
};

/// A scene that is being edited, with its history.
class Document {
 public:
  explicit Document(LoadedScene loaded);

  const Version& version() const { return steps_[current_].version; }
  const scene::Description& description() const { return version().description; }

  /// Edits with the same `label` are undone together until `end_gesture`, as those of a drag are.
  void edit(const std::string& label, const std::function<void(scene::Description&)>& change);
  /// The same, for the shot of a scene that has the studio. Only a model's may change its parts.
  /// Throws `Error` if that would hide them all, or lose an edit that a shot cannot hold.
  void edit_shot(const std::string& label, const std::function<void(scene::Shot&)>& change);
  void end_gesture() { is_in_gesture_ = false; }

  /// Empty if there is nothing to undo, or to redo.
  std::string undo_label() const { return current_ > 0 ? steps_[current_].label : ""; }
  std::string redo_label() const {
    return current_ + 1 < steps_.size() ? steps_[current_ + 1].label : "";
  }
  void undo();
  void redo();

  bool has_unsaved_edits() const { return !steps_[current_].is_saved; }
  /// Whether saving there would replace text that this version does not come from: the file has
  /// been changed since it was loaded or saved, or reloading it has been undone.
  bool is_outdated_by(const std::filesystem::path& path) const;

  /// Returns the backup of what it replaced, unless that was nothing or its own last save. Throws
  /// `Error` if it cannot be written.
  std::optional<std::filesystem::path> save_as(const std::filesystem::path& path);

  bool was_saved_as(const std::string& text) const { return text == saved_text_; }

  /// Takes the file as it is now. Any edits are an undo away.
  void reload(LoadedScene loaded);

 private:
  struct Step {
    Version version;
    std::string label;
    bool is_saved = false;
    uint64_t lineage = 0;  ///< Edits and saves keep it. Text from outside starts a new one.
  };

  /// A file as it was last loaded or saved.
  struct KnownFile {
    size_t text_hash = 0;
    uint64_t lineage = 0;
    bool is_expendable = false;  ///< It was saved here, and so needs no backup.
  };

  void push(Step step);
  void mark_saved();

  std::deque<Step> steps_;
  size_t current_ = 0;
  bool is_in_gesture_ = false;
  std::string saved_text_;
  std::map<std::filesystem::path, KnownFile> known_files_;
  uint64_t lineages_ = 0;
};

}  // namespace lancer::live
