#include "scene/rig.h"

namespace lancer::scene {
namespace {

/// The weights of two unit quaternions that turn evenly, the short way round.
std::pair<double, double> slerp_weights(const float* from, const float* to, double t) {
  double cosine = 0;
  for (int i = 0; i < 4; ++i) cosine += double{from[i]} * to[i];
  const double side = std::copysign(1.0, cosine);
  const double angle = std::acos(std::min(std::abs(cosine), 1.0));
  if (angle < 1e-3) return {1 - t, side * t};
  return {std::sin((1 - t) * angle) / std::sin(angle),
          side * std::sin(t * angle) / std::sin(angle)};
}

}  // namespace

std::vector<double> Channel::at(double seconds) const {
  const bool is_spline = interpolation == Interpolation::cubic_spline;
  const size_t stride = values.size() / times.size();
  const size_t width = is_spline ? stride / 3 : stride;
  const auto value = [&](size_t key) { return &values[key * stride + (is_spline ? width : 0)]; };

  // Keys are floats, and a frame that falls on one must not land just before it.
  const size_t after = std::ranges::upper_bound(times, static_cast<float>(seconds)) - times.begin();
  const float* from = value(after == 0 ? 0 : after - 1);
  std::vector<double> result(from, from + width);
  if (after == 0 || after == times.size() || interpolation == Interpolation::step) return result;

  const float* to = value(after);
  const double span = double{times[after]} - times[after - 1];
  const double t = (seconds - times[after - 1]) / span;
  if (is_spline) {
    const float* leaving = from + width;
    const float* arriving = to - width;
    for (size_t i = 0; i < width; ++i) {
      result[i] = std::lerp(double{from[i]}, double{to[i]}, t * t * (3 - 2 * t)) +
                  span * t * (1 - t) * ((1 - t) * leaving[i] - t * arriving[i]);
    }
    return result;
  }
  const auto [of_from, of_to] =
      property == Property::rotation ? slerp_weights(from, to, t) : std::pair(1 - t, t);
  for (size_t i = 0; i < width; ++i) result[i] = of_from * from[i] + of_to * to[i];
  return result;
}

}  // namespace lancer::scene
