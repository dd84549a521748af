#pragma once

#include <QOffscreenSurface>

#include "model/workspace.h"
#include "preview/settings.h"

namespace lancer::viewer {

class Rasteriser;

/// The workspace's scene as OpenGL draws it. That happens on a thread of its own and off screen, so
/// a heavy scene does not hold the window up, and the traced view needs no OpenGL at all.
class Preview : public QObject {
  Q_OBJECT

 public:
  explicit Preview(Workspace& workspace);
  ~Preview() override;

  const PreviewSettings& settings() const { return settings_; }
  void change_settings(const std::function<void(PreviewSettings&)>& change);
  void set_wanted(bool is_wanted);

  /// It has no image until the first has come.
  const live::Picture& picture() const { return picture_; }
  bool is_up_to_date() const { return drawn_ == asked_ && workspace_.is_up_to_date(); }
  /// Why there is no picture, if OpenGL has failed.
  const QString& trouble() const { return trouble_; }

 Q_SIGNALS:
  void picture_changed();

 private:
  void draw();

  Workspace& workspace_;
  PreviewSettings settings_;
  bool is_wanted_ = false;
  uint64_t asked_ = 0, drawn_ = 0;
  live::Picture picture_;
  QString trouble_;
  QOffscreenSurface surface_;
  // Only the painter's thread uses these two.
  std::unique_ptr<Rasteriser> rasteriser_;
  render::CompiledScene last_drawn_;
  live::Worker painter_;
};

}  // namespace lancer::viewer
