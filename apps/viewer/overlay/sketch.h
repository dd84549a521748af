#pragma once

#include <QColor>
#include <QString>
#include <vector>

#include "live/navigation.h"
#include "live/picture.h"

class QPainter;

namespace lancer::viewer {

struct Stroke {
  Vec3 from, to;
  QColor color;
  double width = 1;
  bool has_arrow = false;
  bool is_dashed = false;
  bool shows_through = false;  ///< Faintly, where it is hidden.
};

struct Marker {
  enum class Shape : uint8_t { dot, ring, cross, lamp };

  Vec3 position;
  QColor color;
  double radius = 3;
  Shape shape = Shape::dot;
  QString label;
  bool shows_through = false;
};

/// A translucent parallelogram.
struct Sheet {
  Vec3 corner, across, down;
  QColor color;
};

/// What is drawn over a picture, in the world's coordinates. Widths and radii are on the screen.
struct Sketch {
  std::vector<Sheet> sheets;
  std::vector<Stroke> strokes;
  std::vector<Marker> markers;
};

/// `view` has the painter's size; `depth` may have any.
void paint(QPainter& painter, const Sketch& sketch, const scene::View& view,
           const live::DepthMap& depth);

}  // namespace lancer::viewer
