#pragma once

#include <string>

#include "job/options/spec.h"

// Option values that are particular to Lancer. Each throws `Error` with the form that it expects.

namespace lancer::job {

ImageSize parse_size(const std::string& text);
render::Pixel parse_pixel(const std::string& text);
/// "7" or "0-99".
FrameRange parse_frames(const std::string& text);
Vec3 parse_point(const std::string& text);
/// "z", "-y" or "X,Y,Z".
Vec3 parse_direction(const std::string& text);
/// From degrees, to radians.
double parse_field_of_view(const std::string& text);
double parse_angle(const std::string& text);
scene::Orbit parse_orbit(const std::string& text);
/// A direction, and then "=" and a position along it unless it is the middle.
compile::Section parse_section(const std::string& text);
double parse_not_negative(const std::string& text);
double parse_positive(const std::string& text);
double parse_within(const std::string& text, double low, double high);
std::filesystem::path parse_path(const std::string& text);
std::set<render::Aov> parse_layers(const std::string& text);
/// Null for the CPU.
std::shared_ptr<cuda::Device> parse_device(const std::string& text);
/// In decimal, whatever its leading zeros.
int64_t parse_whole(const std::string& text, int64_t low, int64_t high);

}  // namespace lancer::job
