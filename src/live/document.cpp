#include "live/document.h"

#include "formats/save.h"
#include "live/wardrobe.h"

namespace lancer::live {
namespace {

constexpr size_t most_steps = 200;

Version first_version(LoadedScene loaded) {
  separate_materials(loaded.description);
  const auto file = std::make_shared<const LoadedScene>(std::move(loaded));
  return {file, file->description};
}

}  // namespace

Document::Document(LoadedScene loaded) : steps_{{first_version(std::move(loaded)), "", true}} {}

void Document::edit(const std::string& label,
                    const std::function<void(scene::Description&)>& change) {
  Step step{version(), label};
  change(step.version.description);
  const bool continues = is_in_gesture_ && label == steps_[current_].label;
  steps_.resize(continues ? current_ : current_ + 1);
  steps_.push_back(std::move(step));
  if (steps_.size() > most_steps) steps_.pop_front();
  current_ = steps_.size() - 1;
  is_in_gesture_ = true;
}

void Document::undo() {
  end_gesture();
  if (current_ > 0) --current_;
}

void Document::redo() {
  end_gesture();
  if (current_ + 1 < steps_.size()) ++current_;
}

void Document::save_as(const std::filesystem::path& path) {
  saved_text_ = save_scene(*version().file, description(), path);
  end_gesture();
  for (Step& step : steps_) step.is_saved = &step == &steps_[current_];
}

void Document::reload(LoadedScene loaded) {
  if (has_unsaved_edits() || !was_saved_as(loaded.source.text)) {
    *this = Document(std::move(loaded));
  } else {
    steps_[current_].version = first_version(std::move(loaded));
  }
}

}  // namespace lancer::live
