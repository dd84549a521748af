#include "formats/pbrt/options.h"

#include <array>

#include <fmt/format.h>

#include "base/limits.h"

namespace lancer::pbrt {

using scene::FilterKind;

void read_filter(Parameters& parameters, scene::RenderDefaults& defaults) {
  struct Filter {
    std::string_view name;
    FilterKind kind;
    double radius, v3_radius, v4_radius;
  };
  constexpr std::array<Filter, 3> filters{{{"box", FilterKind::box, 0.5, 0.5, 0.5},
                                           {"triangle", FilterKind::tent, 1, 2, 2},
                                           {"gaussian", FilterKind::gaussian, 1.5, 2, 1.5}}};
  const Token& kind = parameters.kind();
  const auto* filter = std::ranges::find(filters, kind.text, &Filter::name);
  if (filter == filters.end()) {
    parameters.tokens().warn(
        kind, fmt::format("the filter \"{}\" is approximated by a Gaussian", kind.text));
    defaults.filter = FilterKind::gaussian;
    return;
  }
  defaults.filter = filter->kind;
  const double usual = parameters.is_v3() ? filter->v3_radius : filter->v4_radius;
  const auto radius = [&](std::string_view v4, std::string_view v3) {
    return parameters.number(v4).value_or(parameters.number(v3).value_or(usual));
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
