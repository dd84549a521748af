#pragma once

#include "inspect/record.h"
#include "model/workspace.h"

namespace lancer::viewer {

/// The pixel whose rays are shown, and which of them. They are recorded again after each edit.
class Inspection : public QObject {
  Q_OBJECT

 public:
  explicit Inspection(Workspace& workspace);

  /// A pixel of the picture as it is now.
  void inspect_picture(int x, int y);
  /// A pixel of the scene's camera, as soon as there is a scene.
  void inspect_own_view(const inspect::PixelQuery& pixel);
  void clear();

  /// Null if no pixel is inspected, or not yet.
  const inspect::Report* report() const { return report_.get(); }
  bool is_recording() const { return is_recording_; }

  size_t sample() const { return sample_; }
  void choose_sample(int64_t sample);

  /// The sample's rays up to `last_bounce()`.
  std::vector<kernel::RayId> shown_rays() const;
  int last_bounce() const { return std::min(bounce_limit_, deepest_bounce()); }
  int deepest_bounce() const;
  /// Shows one more bounce or one fewer, and goes to its first ray. Past the last is the first.
  void step(int by);

  kernel::RayId current_ray() const { return current_ray_; }
  void choose_ray(kernel::RayId ray);

  /// How far to draw a ray that leaves the scene.
  double escape_length() const { return escape_length_; }
  /// Moves the view to where the sample's rays are all seen side-on.
  void look_from_the_side();

 Q_SIGNALS:
  /// Another report, or another of its samples.
  void tree_changed();
  void changed();
  void failed(const QString& message);

 private:
  struct Target {
    inspect::PixelQuery pixel;
    std::optional<scene::View> view;  ///< Absent: the scene's own.
  };

  void record(bool is_new_pixel);
  void receive(std::shared_ptr<const inspect::Report> report, bool is_new_pixel);

  Workspace& workspace_;
  std::optional<Target> target_;
  uint64_t revision_ = 0;  ///< Of the workspace, when it was last recorded.
  std::shared_ptr<const inspect::Report> report_;
  bool is_recording_ = false;
  size_t sample_ = 0;
  int bounce_limit_ = 0;
  kernel::RayId current_ray_ = 0;
  double escape_length_ = 1;
  live::Worker recorder_;
};

}  // namespace lancer::viewer
