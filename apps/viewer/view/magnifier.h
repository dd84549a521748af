#pragma once

#include <QPainter>

#include "image/image.h"

namespace lancer::viewer {

/// Paints the pixels around the pointer, enlarged, and the values of the middle one. `linear` and
/// `screen` are the same picture, which fills `area`.
void paint_magnifier(QPainter& painter, const QRect& area, QPointF pointer, const Image& linear,
                     const QImage& screen, bool is_denoised);

}  // namespace lancer::viewer
