#pragma once

#include <QColor>
#include <QPixmap>

#include "image/view_transform.h"
#include "kernel/integrator/observer.h"

class QLabel;

namespace lancer::viewer {

namespace colors {

inline constexpr QColor canvas{0x16, 0x18, 0x1c};
inline constexpr QColor panel{0x24, 0x27, 0x2d};
inline constexpr QColor line{0x3a, 0x3f, 0x48};
inline constexpr QColor text{0xe3, 0xe6, 0xeb};
inline constexpr QColor quiet_text{0x98, 0xa0, 0xad};
inline constexpr QColor accent{0x4d, 0x9c, 0xff};
inline constexpr QColor lit{0x6f, 0xe3, 0x8c};
inline constexpr QColor blocked{0xff, 0x57, 0x57};
inline constexpr QColor photon{0xff, 0xf3, 0xc4};

constexpr QColor of(kernel::RayKind kind) {
  constexpr std::array by_kind{QColor{0xff, 0xd4, 0x3b}, QColor{0x3b, 0xd5, 0xff},
                               QColor{0xd0, 0x84, 0xff}, QColor{0xff, 0x96, 0x3c},
                               QColor{0xff, 0x7a, 0xc6}};
  return by_kind[static_cast<size_t>(kind)];
}

}  // namespace colors

void apply_theme();

QColor faded(QColor color, double alpha);
QColor on_screen(Rgb light, const ViewTransform& view);
/// A small rounded square.
QPixmap swatch(QColor color, int side = 14);

inline QString to_qt(std::string_view text) { return QString::fromUtf8(text); }

/// A label that never takes its text for markup, since names come from files.
QLabel* plain_label(const QString& text = {}, const char* style = "");

}  // namespace lancer::viewer
