#include "formats/mitsuba/integrator.h"

namespace lancer::mitsuba {
namespace {

bool is_one_of(std::string_view type, std::initializer_list<std::string_view> types) {
  return std::ranges::find(types, type) != types.end();
}

}  // namespace

Integrator read_integrator(const Element& element) {
  const Nesting nesting(element);
  const Plugin plugin(element);
  const std::string_view type = plugin.type();
  if (const auto wrapped = plugin.nested("integrator"); !wrapped.empty()) {
    plugin.approximate("the one inside it");
    return read_integrator(*wrapped.front());
  }
  const bool is_volumetric = type.find("volpath") != std::string_view::npos;
  if (!is_volumetric && !is_one_of(type, {"path", "direct"})) plugin.approximate("path tracing");
  if (plugin.flag("hide_emitters", false))
    plugin.find("hide_emitters")->warn("hiding emitters from the camera is left out");

  Integrator integrator{.sees_media = is_volumetric || is_one_of(type, {"bdpt", "mlt", "pssmlt",
                                                                        "erpt", "photonmapper"})};
  // Mitsuba counts the segments of a path, and the first is not a bounce.
  const int depth = plugin.integer("max_depth", type == "direct" ? 2 : -1);
  if (depth < -1) plugin.reject("max_depth", "0 or more, or -1 for no limit");
  if (depth >= 0) integrator.max_bounces = std::clamp(depth - 1, 0, limits::depth);
  return integrator;
}

}  // namespace lancer::mitsuba
