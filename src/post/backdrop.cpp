#include "post/backdrop.h"

#include <tbb/parallel_for.h>

namespace lancer::post {

void lay_over(Rgb backdrop, const ViewTransform& view, Image& image) {
  tbb::parallel_for(0, image.height(), [&](int y) {
    for (int x = 0; x < image.width(); ++x) {
      Rgba& pixel = image.at(x, y);
      if (pixel.alpha == 1) continue;
      const Rgb shown = min(white, displayed(view, pixel.rgb));
      pixel = {light_shown_as(view, mix(backdrop, shown, pixel.alpha)), 1};
    }
  });
}

}  // namespace lancer::post
