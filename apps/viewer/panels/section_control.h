#pragma once

#include <QWidget>

#include "model/workspace.h"

class QComboBox;
class QSlider;

namespace lancer::viewer {

/// Chooses which side of the scene is cut away, and slides the plane through it.
class SectionControl : public QWidget {
 public:
  explicit SectionControl(Workspace& workspace);

 private:
  void choose_side(int index);
  void slide(int position);
  void show_section();
  /// The least and the most of normal·p in the uncut scene.
  std::pair<double, double> travel(Vec3 normal);

  Workspace& workspace_;
  QComboBox* side_;
  QSlider* position_;
  scene::Description measured_;
  Bounds bounds_;
};

}  // namespace lancer::viewer
