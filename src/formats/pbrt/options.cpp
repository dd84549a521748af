#include "formats/pbrt/options.h"

#include <array>

#include <fmt/format.h>

#include "base/limits.h"

namespace lancer::pbrt {

using scene::FilterKind;

void read_camera(Parameters& parameters, scene::Camera& camera) {
  const Token& kind = parameters.kind();
  if (kind.text != "perspective" && kind.text != "orthographic") {
    parameters.tokens().warn(
        kind, fmt::format("the camera \"{}\" is approximated by a perspective one", kind.text));
  }
  const double field = parameters.number("fov").value_or(90);
  if (field <= 0 || field >= 180)
    parameters.tokens().fail(parameters.find("fov")->at, "'fov' must be above 0 and under 180");
  double height = 2;
  const std::span<const double> window = parameters.numbers("screenwindow", 4);
  camera.spans_shorter_side = window.empty();
  if (!window.empty()) {
    height = window[3] - window[2];
    if (height <= 0)
      parameters.tokens().fail(parameters.find("screenwindow")->at, "this window has no height");
    if (window[0] != -window[1] || window[2] != -window[3])
      parameters.tokens().warn(kind,
                               "an off-centre 'screenwindow' is approximated by a centred one");
  }
  camera.field_of_view = 2 * std::atan(height / 2 * std::tan(radians(field) / 2));
  if (kind.text == "orthographic") camera.orthographic_height = height;
  camera.aperture = 2 * parameters.size("lensradius").value_or(0);
  camera.focus_distance =
      std::max(parameters.size("focaldistance").value_or(1e6), 1 / limits::magnitude);
  parameters.ignore({"shutteropen", "shutterclose"});
  parameters.finish();
}

void read_film(Parameters& parameters, scene::Camera& camera) {
  const auto side = [&](std::string_view name, int otherwise) {
    return static_cast<int>(std::min(parameters.size(name).value_or(otherwise), 1e9));
  };
  camera.size = {side("xresolution", 1280), side("yresolution", 720)};
  try {
    require_within_limits(camera.size);
  } catch (const Error& failure) {
    parameters.tokens().fail(parameters.kind(), failure.what());
  }
  parameters.ignore({"filename", "savefp16"});  // A scene does not choose where its picture goes.
  parameters.finish();
}

void read_filter(Parameters& parameters, scene::RenderDefaults& defaults) {
  struct Filter {
    std::string_view name;
    FilterKind kind;
    double radius, pbrt_radius;
  };
  constexpr std::array<Filter, 3> filters{{{"box", FilterKind::box, 0.5, 0.5},
                                           {"triangle", FilterKind::tent, 1, 2},
                                           {"gaussian", FilterKind::gaussian, 1.5, 1.5}}};
  const Token& kind = parameters.kind();
  const auto* filter = std::ranges::find(filters, kind.text, &Filter::name);
  if (filter == filters.end()) {
    parameters.tokens().warn(
        kind, fmt::format("the filter \"{}\" is approximated by Blackman-Harris", kind.text));
    return;
  }
  defaults.filter = filter->kind;
  const auto radius = [&](std::string_view v4, std::string_view v3) {
    return parameters.number(v4).value_or(parameters.number(v3).value_or(filter->pbrt_radius));
  };
  const Vec2 radii{radius("xradius", "xwidth"), radius("yradius", "ywidth")};
  if (radii != Vec2{filter->radius, filter->radius}) {
    parameters.tokens().warn(
        kind, fmt::format("this filter is approximated by one of radius {}", filter->radius));
  }
  parameters.finish();
}

void read_integrator(Parameters& parameters, scene::RenderDefaults& defaults) {
  const Token& kind = parameters.kind();
  if (const auto depth = parameters.size("maxdepth"))
    defaults.depth = static_cast<int>(std::min<double>(*depth, limits::depth));
  if (kind.text == "directlighting") defaults.depth = 1;
  if (!kind.text.ends_with("path"))
    parameters.tokens().warn(
        kind, fmt::format("the integrator \"{}\" is approximated by path tracing", kind.text));
}

}  // namespace lancer::pbrt
