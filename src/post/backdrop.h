#pragma once

#include "image/view_transform.h"

namespace lancer::post {

/// Lays a picture that has had its background removed over a colour, as a page would show it.
void lay_over(Rgb backdrop, const ViewTransform& view, Image& image);

}  // namespace lancer::post
