#pragma once

#include <string>
#include <string_view>

#include "inspect/report.h"

// A report in words, shared by the text, the JSON and the viewer.

namespace lancer::inspect {

std::string_view name_of(kernel::RayKind kind);
std::string_view name_of(kernel::Term term);
std::string_view name_of(kernel::Ending ending);
std::string_view name_of(scene::Mode mode);
std::string_view name_of(MaterialModel model);

std::string to_text(Rgb color);
std::string to_text(Vec3 vector);

/// `16 samples`, or `the first 4 samples`
std::string samples_of(const Report& report);
/// `Mirrored ray hits Sphere "ball", line 12`
std::string headline(const RayRecord& ray);
/// `PointLight, line 4`, or `Ambient`
std::string headline(const TermRecord& term);
/// For a light, `N·L 0.71, blocked by Box, line 9`. Empty where there is nothing to add.
std::string remark(const TermRecord& term);
/// `− Cylinder, line 7`
std::string headline(const Strip& strip);
/// `4 to 4.5, 5.5 to 6`
std::string remark(const Strip& strip);
std::string_view explanation(kernel::Ending ending);

/// A ray's weight, where and how it hit or scattered, and the material there, as labels and values.
std::vector<std::pair<std::string, std::string>> facts(const RayRecord& ray);

}  // namespace lancer::inspect
