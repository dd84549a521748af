#include "model/workspace.h"

#include "base/limits.h"
#include "device/cuda/device.h"
#include "live/navigation.h"
#include "live/shot_of_view.h"
#include "model/relay.h"
#include "scene/animation.h"
#include "theme.h"

namespace lancer::viewer {

Workspace::Workspace(job::Options options)
    : options_(std::move(options)),
      render_(
          [this](live::Picture picture) {
            relay(this, [this, picture = std::move(picture)] { receive(picture); });
          },
          [this](const std::string& message) {
            relay(this, [this, text = to_qt(message)] { Q_EMIT failed(text); });
          }) {
  if (!options_.gpu) return;
  gpu_number_ = options_.gpu->number();
  options_.gpu = new_gpu();
}

std::shared_ptr<cuda::Device> Workspace::new_gpu() {
  auto gpu = std::make_shared<cuda::Device>(gpu_number_);
  gpu->on_fault = [this](const std::string& message) {
    relay(this, [this, text = to_qt(message)] { Q_EMIT failed(text); });
  };
  return gpu;
}

void Workspace::use_gpu(bool is_wanted) {
  change_options([&](job::Options& options) { options.gpu = is_wanted ? new_gpu() : nullptr; });
}

void Workspace::open(LoadedScene loaded) {
  if (document_) {
    options_.section.reset();
    options_.frame.reset();
  }
  document_ = std::make_unique<live::Document>(std::move(loaded));
  view_.reset();
  stored_views_ = {};
  selection_ = {};
  picture_ = {};
  first_of_scene_ = requests_ + 1;
  note_replacement();
  Q_EMIT options_changed();
  note_edit();
}

void Workspace::reload(LoadedScene loaded) {
  document_->reload(std::move(loaded));
  note_replacement();
  note_edit();
}

void Workspace::edit(const std::string& label,
                     const std::function<void(scene::Description&)>& change) {
  if (!document_) return;
  document_->edit(label, change);
  note_edit();
}

void Workspace::edit_shot(const std::string& label,
                          const std::function<void(scene::Shot&)>& change) {
  if (!document_) return;
  const scene::Framing before = description().shot.framing;
  try {
    document_->edit_shot(label, change);
  } catch (const Error& failure) {
    Q_EMIT failed(to_qt(failure.what()));
  }
  if (description().shot.framing != before) {
    options_.view.eye = options_.view.target = options_.view.side = std::nullopt;
    rides_camera_ = true;
  }
  note_edit();
}

/// Until the camera is moved or set, a shot leaves it to the studio.
void Workspace::keep_view_in_shot() {
  scene::Shot shot = description().shot;
  if (const std::optional<scene::View> own = own_view(); own && view_) {
    const studio::ViewOverrides unset{.size = options_.view.size};
    if (view_->world_from_camera != own->world_from_camera || options_.view != unset ||
        view_->camera.orthographic_height) {
      shot = live::shot_of_view(description(), *view_, *own);
      options_.view = unset;
    }
  }
  shot.exposure = std::clamp(shot.exposure + std::exchange(options_.exposure, 0), -limits::stops,
                             limits::stops);
  if (shot == description().shot) return;
  edit("Frame the shot", [&](scene::Description& scene) { scene.shot = shot; });
  Q_EMIT options_changed();
}

void Workspace::end_gesture() {
  if (document_) document_->end_gesture();
}

void Workspace::undo() { travel(&live::Document::undo); }
void Workspace::redo() { travel(&live::Document::redo); }

void Workspace::travel(void (live::Document::*step)()) {
  if (!document_) return;
  const std::shared_ptr<const LoadedScene> before = document_->version().file;
  (*document_.*step)();
  if (document_->version().file != before) note_replacement();
  note_edit();
}

std::optional<std::filesystem::path> Workspace::save_as(const std::filesystem::path& path) {
  if (document_->version().file->model) keep_view_in_shot();
  auto backup = document_->save_as(path);
  Q_EMIT edited();
  return backup;
}

/// The selection stays if the same way through the new scene still leads somewhere.
void Workspace::note_replacement() {
  rides_camera_ = false;
  posed_ = scene::posed(description(), options_.frame);
  for (size_t i = 1; i < selection_.size(); ++i) {
    const auto* group =
        std::get_if<scene::Group>(&description().objects[selection_[i - 1]].content);
    if (group == nullptr || std::ranges::count(group->children, selection_[i]) == 0)
      selection_.clear();
  }
  Q_EMIT scene_replaced();
  select(selection_);
}

void Workspace::note_edit() {
  ++revision_;
  request_picture();
  posed_ = scene::posed(description(), options_.frame);
  stage_ = scene::find_stage(posed_);
  if (!picture_.request || !description().has_same_shapes(picture_.request->version.description))
    measure_selection();
  Q_EMIT edited();
}

void Workspace::change_options(const std::function<void(job::Options&)>& change) {
  change(options_);
  ++revision_;
  request_picture();
  Q_EMIT options_changed();
}

void Workspace::set_exposure(double stops) {
  options_.exposure = stops;
  Q_EMIT options_changed();
}

void Workspace::set_frame(double frame) {
  if (!document_) return;
  rides_camera_ = rides_camera_ || view_ == own_view();
  options_.frame = frame;
  note_edit();
  measure_selection();
  Q_EMIT options_changed();
}

ViewTransform Workspace::view_transform(const live::Picture& picture) const {
  return {picture.renderer->setup().view_transform.tone,
          picture.renderer->setup().view_transform.gain *
              static_cast<float>(std::exp2(options_.exposure - picture.request->options.exposure))};
}

std::optional<scene::View> Workspace::own_view() const {
  if (!picture_.renderer) return std::nullopt;
  const render::Setup& setup = picture_.renderer->setup();
  return live::with_pivot(picture_.renderer->staged().own_view, setup.geometry().bounds);
}

void Workspace::move_view(const std::function<scene::View(scene::View)>& change) {
  if (view_) set_view(change(live::fitted(*view_, size_)));
}

void Workspace::set_view(const scene::View& view) {
  view_ = view;
  rides_camera_ = false;
  request_picture();
}

void Workspace::frame_all() {
  move_view([&](const scene::View& view) {
    return live::framing(view, picture_.renderer->setup().geometry().bounds);
  });
}

void Workspace::store_view(size_t slot) {
  stored_views_[slot] = view_;
  Q_EMIT overlays_changed();
}

bool Workspace::recall_view(size_t slot) {
  const auto view = stored_views_[slot] || slot > 0 ? stored_views_[slot] : own_view();
  if (view) set_view(*view);
  return view.has_value();
}

void Workspace::select(live::ObjectPath path) {
  end_gesture();
  selection_ = std::move(path);
  measure_selection();
  Q_EMIT selection_changed();
}

void Workspace::measure_selection() {
  selection_bounds_ = selection_.size() > 1 ? live::bounds_of(posed_, selection_) : Bounds{};
}

void Workspace::set_overlay(bool Overlays::* which, bool shown) {
  overlays_.*which = shown;
  Q_EMIT overlays_changed();
}

void Workspace::set_light_follows_pointer(bool follows) {
  end_gesture();
  light_follows_pointer_ = follows;
  Q_EMIT overlays_changed();
}

void Workspace::set_canvas(ImageSize size, bool is_traced) {
  if (size == size_ && is_traced == is_traced_) return;
  size_ = size;
  is_traced_ = is_traced;
  request_picture();
}

void Workspace::request_picture() {
  if (!document_) return;
  render_.show({++requests_, revision_, document_->version(), options_,
                rides_camera_ ? std::nullopt : view_, size_, is_traced_});
}

void Workspace::receive(live::Picture picture) {
  const uint64_t number = picture.request->number;
  const uint64_t shown = picture_.request ? picture_.request->number : 0;
  if (number < std::max(shown, first_of_scene_)) return;
  picture_ = std::move(picture);
  if (!view_ || rides_camera_) view_ = own_view();
  if (number > shown) Q_EMIT renderer_changed();
  Q_EMIT picture_changed();
}

}  // namespace lancer::viewer
