#pragma once

#include <deque>
#include <functional>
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
  void end_gesture() { is_in_gesture_ = false; }

  /// Empty if there is nothing to undo, or to redo.
  std::string undo_label() const { return current_ > 0 ? steps_[current_].label : ""; }
  std::string redo_label() const {
    return current_ + 1 < steps_.size() ? steps_[current_ + 1].label : "";
  }
  void undo();
  void redo();

  bool has_unsaved_edits() const { return !steps_[current_].is_saved; }
  /// Throws `Error` if it cannot be written.
  void save_as(const std::filesystem::path& path);

  bool was_saved_as(const std::string& text) const { return text == saved_text_; }

  /// Takes the file as it is now, in place of any edits. If that is just what was saved last, the
  /// history stays.
  void reload(LoadedScene loaded);

 private:
  struct Step {
    Version version;
    std::string label;
    bool is_saved = false;
  };

  std::deque<Step> steps_;
  size_t current_ = 0;
  bool is_in_gesture_ = false;
  std::string saved_text_;
};

}  // namespace lancer::live
