#pragma once

#include <QObject>

#include "job/settings.h"
#include "live/live_render.h"
#include "live/selection.h"

namespace lancer::viewer {

struct Overlays {
  bool lights = true;
  bool cameras = false;
  bool camera_rays = false;
  bool normals = false;
  bool magnifier = false;
};

/// The scene as it is being edited and looked at, and its traced picture.
class Workspace : public QObject {
  Q_OBJECT

 public:
  static constexpr size_t view_slots = 12;

  explicit Workspace(job::Options options);

  /// Null until a scene is open. The functions that change a scene do nothing until then.
  const live::Document* document() const { return document_.get(); }
  const scene::Description& description() const { return document_->description(); }
  /// These two are at the present frame.
  const scene::Description& posed() const { return posed_; }
  const scene::Stage& stage() const { return stage_; }
  void open(LoadedScene loaded);
  void reload(LoadedScene loaded);
  void edit(const std::string& label, const std::function<void(scene::Description&)>& change);
  /// A change of the framing brings the view along.
  void edit_shot(const std::string& label, const std::function<void(scene::Shot&)>& change);
  void end_gesture();
  void undo();
  void redo();
  /// A model is saved as it is being looked at.
  std::optional<std::filesystem::path> save_as(const std::filesystem::path& path);

  const job::Options& options() const { return options_; }
  void change_options(const std::function<void(job::Options&)>& change);
  /// The one that the command line named, or else the first.
  void use_gpu(bool is_wanted);
  /// It only changes how the picture is shown, so samples are kept.
  void set_exposure(double stops);
  /// A view from the scene's camera goes along with it.
  void set_frame(double frame);
  ViewTransform view_transform(const live::Picture& picture) const;

  /// Absent until the first picture.
  const std::optional<scene::View>& view() const { return view_; }
  std::optional<scene::View> own_view() const;
  /// Gives `change` the view at the size of the picture.
  void move_view(const std::function<scene::View(scene::View)>& change);
  void set_view(const scene::View& view);
  void frame_all();
  void store_view(size_t slot);
  /// The first slot holds the scene's camera until a view is stored there. False if it is empty.
  bool recall_view(size_t slot);
  const auto& stored_views() const { return stored_views_; }

  const live::ObjectPath& selection() const { return selection_; }
  const Bounds& selection_bounds() const { return selection_bounds_; }
  void select(live::ObjectPath path);

  const Overlays& overlays() const { return overlays_; }
  void set_overlay(bool Overlays::* which, bool shown);
  bool light_follows_pointer() const { return light_follows_pointer_; }
  void set_light_follows_pointer(bool follows);

  void set_canvas(ImageSize size, bool is_traced);
  /// It has no renderer until the first has come, and no image if the canvas is not traced.
  const live::Picture& picture() const { return picture_; }
  bool is_up_to_date() const { return picture_.request && picture_.request->number == requests_; }

 Q_SIGNALS:
  void scene_replaced();
  void edited();
  void options_changed();
  void selection_changed();
  void overlays_changed();
  /// The first picture of a request, before `picture_changed`.
  void renderer_changed();
  void picture_changed();
  void failed(const QString& message);

 private:
  void travel(void (live::Document::*step)());
  std::shared_ptr<cuda::Device> new_gpu();
  void keep_view_in_shot();
  void note_replacement();
  void note_edit();
  void measure_selection();
  void request_picture();
  void receive(live::Picture picture);

  std::unique_ptr<live::Document> document_;
  scene::Description posed_;
  scene::Stage stage_;
  bool rides_camera_ = false;
  job::Options options_;
  std::optional<int> gpu_number_;
  std::optional<scene::View> view_;
  std::array<std::optional<scene::View>, view_slots> stored_views_;
  live::ObjectPath selection_;
  Bounds selection_bounds_;
  Overlays overlays_;
  bool light_follows_pointer_ = false;
  ImageSize size_{1, 1};
  bool is_traced_ = true;
  uint64_t requests_ = 0, revision_ = 0;
  uint64_t first_of_scene_ = 0;  ///< Earlier requests were for another file.
  live::Picture picture_;
  live::LiveRender render_;
};

}  // namespace lancer::viewer
