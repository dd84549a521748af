#pragma once

#include "model/workspace.h"

namespace lancer::viewer {

/// Renders the workspace's scene to a file in the background, as `lancer render` would.
class FinalRender : public QObject {
  Q_OBJECT

 public:
  enum class From : uint8_t { scene_camera, current_view };

  explicit FinalRender(Workspace& workspace);

  bool is_running() const { return is_running_; }
  /// Throws `Error` if the output cannot be written.
  void start(From from, const std::filesystem::path& output);
  void cancel();

 Q_SIGNALS:
  void progressed(double fraction_done);
  void ended(const QString& news);
  void failed(const QString& message);

 private:
  void end(const QString& news);

  Workspace& workspace_;
  bool is_running_ = false;
  live::Worker renderer_;
};

}  // namespace lancer::viewer
