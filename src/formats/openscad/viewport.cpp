#include "formats/openscad/viewport.h"

#include <ranges>

#include <nlohmann/json.hpp>

#include "base/limits.h"
#include "base/text.h"
#include "math/placement.h"

namespace lancer::openscad {
namespace {

constexpr std::string_view marker = "ECHO: lancer_viewport = ";

std::optional<double> number_in(const nlohmann::json& value) {
  const bool is_usable = value.is_number() && std::abs(value.get<double>()) <= limits::magnitude;
  return is_usable ? std::optional(value.get<double>()) : std::nullopt;
}

std::optional<Vec3> vector_in(const nlohmann::json& value) {
  if (!value.is_array() || value.size() != 3) return std::nullopt;
  const auto [x, y, z] = std::array{number_in(value[0]), number_in(value[1]), number_in(value[2])};
  return x && y && z ? std::optional(Vec3{*x, *y, *z}) : std::nullopt;
}

/// OpenSCAD does not say whether a value that is its default was set on purpose.
bool assigns(std::string_view text, std::string_view variable) {
  return std::ranges::any_of(std::views::split(text, '\n'), [&](const auto& part) {
    const std::string_view line(part.begin(), part.end());
    return line.starts_with(variable) && trim(line.substr(variable.size())).starts_with('=');
  });
}

}  // namespace

std::string viewport_argument() {
  return "-Dlancer_viewport=echo(lancer_viewport=[$vpr,$vpt,$vpd,$vpf]) 0";
}

void add_viewport(std::string_view output, const Source& design, scene::Description& scene) {
  const size_t start = output.rfind(marker);
  if (start == std::string_view::npos) return;
  output.remove_prefix(start + marker.size());
  const auto values = nlohmann::json::parse(output.substr(0, output.find('\n')), nullptr, false);
  if (!values.is_array() || values.size() != 4) return;

  // The command line's defaults, before and after 2021, and that of the window.
  constexpr Vec3 usual_angles{55, 0, 25};
  const Vec3 angles = vector_in(values[0]).value_or(Vec3{});
  const double distance = number_in(values[2]).value_or(0);
  const bool has_angles =
      (angles != Vec3{} && angles != usual_angles) || assigns(design.text, "$vpr");
  const bool has_distance = (distance != 500 && distance != 140) || assigns(design.text, "$vpd");
  const Vec3 turn = radians(1) * (has_angles ? angles : usual_angles);
  Affine frame =
      rotation({0, 0, 1}, turn.z) * rotation({0, 1, 0}, turn.y) * rotation({1, 0, 0}, turn.x);
  if (has_distance && distance > 0) {
    const double field_of_view = std::clamp(number_in(values[3]).value_or(22.5), 0.01, 179.0);
    frame.origin = vector_in(values[1]).value_or(Vec3{}) + distance * frame.z;
    scene.add(
        {scene.cameras.add({.field_of_view = radians(field_of_view), .target_distance = distance}),
         frame});
  } else if (has_angles) {
    scene.shot.framing.orbit = {std::atan2(frame.x.y, frame.x.x),
                                std::asin(std::clamp(frame.z.z, -1.0, 1.0))};
  }
}

}  // namespace lancer::openscad
