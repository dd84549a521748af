#include "compile/filters.h"

#include "math/roots.h"

namespace lancer::compile {

using scene::FilterKind;

namespace {

double radius_of(FilterKind kind) {
  if (kind == FilterKind::box) return 0.5;
  return kind == FilterKind::tent ? 1 : 1.5;
}

/// The integral of the filter from 0 to x, and the filter at x.
ValueAndSlope integral(FilterKind kind, double x) {
  switch (kind) {
    case FilterKind::box:
      return {x, 1};
    case FilterKind::tent:
      return {x - x * std::abs(x) / 2, 1 - std::abs(x)};
    case FilterKind::gaussian: {
      // Lowered so that it ends at 0, as in pbrt.
      constexpr double scale = 0.5 * std::numbers::sqrt2;
      const double edge = std::exp(-square(radius_of(kind) / scale));
      return {scale * std::sqrt(pi) / 2 * std::erf(x / scale) - edge * x,
              std::exp(-square(x / scale)) - edge};
    }
    default: {
      constexpr std::array terms{0.35875, 0.48829, 0.14128, 0.01168};
      ValueAndSlope sum{terms[0] * x, terms[0]};
      for (int k = 1; k < 4; ++k) {
        const double frequency = k * pi / radius_of(kind);
        sum.value += terms[k] * std::sin(frequency * x) / frequency;
        sum.slope += terms[k] * std::cos(frequency * x);
      }
      return sum;
    }
  }
}

}  // namespace

kernel::PixelFilter tabulate_filter(FilterKind kind) {
  constexpr int steps = kernel::PixelFilter::steps;
  const double radius = radius_of(kind);
  kernel::PixelFilter filter;
  filter.offsets.front() = -radius;
  filter.offsets.back() = radius;
  for (int step = 1; step < steps; ++step) {
    const double wanted = (2.0 * step / steps - 1) * integral(kind, radius).value;
    const auto shortfall = [&](double x) {
      const ValueAndSlope found = integral(kind, x);
      return ValueAndSlope{found.value - wanted, found.slope};
    };
    filter.offsets[step] = bracketed_root(shortfall, -radius, radius, true, 1e-12);
  }
  return filter;
}

}  // namespace lancer::compile
