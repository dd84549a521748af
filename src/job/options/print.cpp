#include "job/options/print.h"

#include <fmt/format.h>

#include "job/options/choices.h"

namespace lancer::job {

std::string text_of(double number) { return fmt::format("{}", number); }
std::string text_of(ImageSize size) { return fmt::format("{}x{}", size.width, size.height); }
std::string text_of(Vec3 vector) { return fmt::format("{},{},{}", vector.x, vector.y, vector.z); }
std::string text_of(Rgb color) { return text_of(to_vec3(color)); }

std::string text_of(const compile::Section& section) {
  return text_of(section.normal) + (section.offset ? "=" + text_of(*section.offset) : "");
}

std::string text_of(const scene::Restyling& restyling) {
  return fmt::format("{}={}:{}", text_of(restyling.of_color),
                     restyling.preset ? word_for(presets, *restyling.preset) : "",
                     text_of(restyling.new_color));
}

std::string text_of(const std::set<render::Aov>& aovs) {
  std::string digits;
  for (const render::Aov aov : aovs) digits += std::to_string(static_cast<int>(aov));
  return digits;
}

}  // namespace lancer::job
