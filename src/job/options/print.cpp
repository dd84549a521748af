#include "job/options/print.h"

#include <fmt/format.h>

#include "formats/shot/style.h"

namespace lancer::job {

std::string text_of(double number) { return fmt::format("{}", number); }
std::string text_of(ImageSize size) { return fmt::format("{}x{}", size.width, size.height); }
std::string text_of(Vec3 vector) { return fmt::format("{},{},{}", vector.x, vector.y, vector.z); }
std::string text_of(Rgb color) { return text_of(to_vec3(color)); }

std::string text_of(const compile::Section& section) {
  return text_of(section.normal) + (section.offset ? "=" + text_of(*section.offset) : "");
}

std::string text_of(const scene::PartQuery& query) { return part_text(query); }

std::string text_of(const scene::Restyling& restyling) {
  return fmt::format("{}={}", text_of(restyling.parts), style_text(restyling));
}

std::string text_of(scene::Orbit orbit) {
  return degrees_text(orbit.azimuth) + "," + degrees_text(orbit.elevation);
}

std::string degrees_text(std::optional<double> angle) {
  return angle ? fmt::format("{:.12g}", degrees(*angle)) : "";
}

std::string text_of(const std::set<render::Aov>& aovs) {
  std::string digits;
  for (const render::Aov aov : aovs) digits += std::to_string(static_cast<int>(aov));
  return digits;
}

}  // namespace lancer::job
