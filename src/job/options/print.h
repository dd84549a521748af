#pragma once

#include <concepts>
#include <string>

#include "job/options/spec.h"

// Values as fingerprints hold them. Stored checkpoints depend on every character.

namespace lancer::job {

inline std::string text_of(const std::string& text) { return text; }
inline std::string text_of(bool is_given) { return is_given ? "given" : ""; }
std::string text_of(std::integral auto number) { return std::to_string(number); }
std::string text_of(double number);
std::string text_of(ImageSize size);
std::string text_of(Vec3 vector);
std::string text_of(Rgb color);
std::string text_of(const compile::Section& section);
std::string text_of(const scene::PartQuery& query);
std::string text_of(const scene::Restyling& restyling);
std::string text_of(scene::Orbit orbit);
std::string degrees_text(std::optional<double> angle);
std::string text_of(const std::set<render::Aov>& aovs);

template <class T>
std::string text_of(const std::optional<T>& value) {
  return value ? text_of(*value) : "";
}

}  // namespace lancer::job
