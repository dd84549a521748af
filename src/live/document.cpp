#include "live/document.h"

#include "base/backup.h"
#include "formats/save.h"
#include "formats/text.h"
#include "live/material_binding.h"
#include "scene/apply_shot.h"
#include "scene/parts.h"
#include "scene/shot_edits.h"

namespace lancer::live {
namespace {

namespace fs = std::filesystem;

constexpr size_t max_steps = 200;
constexpr const char* reload_label = "Reload";

fs::path real_path(const fs::path& path) {
  std::error_code ignored;
  return fs::weakly_canonical(fs::absolute(path), ignored);
}

size_t hash_of(const std::string& text) { return std::hash<std::string>()(text); }

bool has_text(const fs::path& path, size_t text_hash) {
  try {
    return hash_of(read_text_file(path).text) == text_hash;
  } catch (const Error&) {
    return false;
  }
}

Version first_version(LoadedScene loaded) {
  separate_materials(loaded.description);
  // So that the objects keep their ids when the shot comes to name some.
  if (loaded.model) {
    unshare_objects(loaded.model->bare);
    unshare_objects(loaded.description);
  }
  const auto file = std::make_shared<const LoadedScene>(std::move(loaded));
  return {file, file->description};
}

}  // namespace

Document::Document(LoadedScene loaded) : steps_{{first_version(std::move(loaded)), "", true}} {
  const Source& source = version().file->own_source();
  known_files_[real_path(source.path)] = {hash_of(source.text)};
}

void Document::edit(const std::string& label,
                    const std::function<void(scene::Description&)>& change) {
  Step step{version(), label, false, steps_[current_].lineage};
  change(step.version.description);
  if (is_in_gesture_ && label == steps_[current_].label) --current_;
  push(std::move(step));
  is_in_gesture_ = true;
}

void Document::edit_shot(const std::string& label,
                         const std::function<void(scene::Shot&)>& change) {
  const std::optional<ShotModel>& model = version().file->model;
  scene::Description next = description();
  change(next.shot);
  if (model && !next.shot.has_same_parts(description().shot)) {
    std::optional<scene::Shot> shot = shot_with_edits(model->bare, description());
    if (!shot)
      throw Error(
          "this would lose edits that are not part of the shot, such as a move; undo them first");
    change(*shot);
    next = model->bare;
    apply_shot(next, *shot, {}, [](const std::string& /*warning*/) {});
  }
  if (next.shot != description().shot)
    edit(label, [&](scene::Description& scene) { scene = next; });
}

void Document::push(Step step) {
  steps_.resize(current_ + 1);
  steps_.push_back(std::move(step));
  if (steps_.size() > max_steps) steps_.pop_front();
  current_ = steps_.size() - 1;
}

void Document::mark_saved() {
  end_gesture();
  for (Step& step : steps_) step.is_saved = &step == &steps_[current_];
}

void Document::undo() {
  end_gesture();
  if (current_ > 0) --current_;
}

void Document::redo() {
  end_gesture();
  if (current_ + 1 < steps_.size()) ++current_;
}

bool Document::is_outdated_by(const fs::path& path) const {
  const auto known = known_files_.find(real_path(path));
  std::error_code ignored;
  return known != known_files_.end() && fs::exists(path, ignored) &&
         (known->second.lineage != steps_[current_].lineage ||
          !has_text(path, known->second.text_hash));
}

std::optional<fs::path> Document::save_as(const fs::path& path) {
  const auto known = known_files_.find(real_path(path));
  const bool is_own =
      known != known_files_.end() && known->second.is_expendable && !is_outdated_by(path);
  std::error_code ignored;
  const bool was_there = fs::exists(path, ignored);
  const auto save = [&] { saved_text_ = save_scene(*version().file, description(), path); };
  std::optional<fs::path> backup;
  if (is_own) {
    save();
  } else {
    backup = replace_with_backup(path, save);
  }
  // Text from outside that was saved unchanged has no backup yet.
  const bool is_expendable = is_own || backup || !was_there;
  known_files_[real_path(path)] = {hash_of(saved_text_), steps_[current_].lineage, is_expendable};
  mark_saved();
  return backup;
}

void Document::reload(LoadedScene loaded) {
  const size_t text_hash = hash_of(loaded.own_source().text);
  KnownFile& known = known_files_[real_path(loaded.own_source().path)];
  const bool is_new_text = known.text_hash != text_hash;
  if (is_new_text) {
    known = {text_hash, ++lineages_};
    saved_text_.clear();
  }
  Step step{first_version(std::move(loaded)), reload_label, true, known.lineage};
  // A run of reloads is one step, since each holds a whole scene.
  const Step& present = steps_[current_];
  const bool holds_edits = !present.label.empty() && present.label != reload_label;
  if (has_unsaved_edits() || (is_new_text && holds_edits)) {
    push(std::move(step));
  } else {
    step.label = present.label;
    steps_[current_] = std::move(step);
  }
  mark_saved();
}

}  // namespace lancer::live
