#include "support/designs.h"

#include <fmt/format.h>

namespace lancer::test {
namespace {

std::string printed(const Diagnostics& diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics.all()) text += to_string(diagnostic);
  return text;
}

}  // namespace

std::string block(Text head, Text inside) { return fmt::format("{} {{\n{}}}\n", head, inside); }

std::string moved(Vec3 offset, Text inside) {
  return block(
      fmt::format("multmatrix([[1, 0, 0, {}], [0, 1, 0, {}], [0, 0, 1, {}], [0, 0, 0, 1]])",
                  offset.x, offset.y, offset.z),
      inside);
}

std::string cube(Vec3 size) {
  return fmt::format("cube(size = [{}, {}, {}], center = false);\n", size.x, size.y, size.z);
}

std::string ball(double radius) { return fmt::format("sphere($fn = 0, r = {});\n", radius); }

std::string cylinder(double radius, double height, int sides) {
  return fmt::format("cylinder($fn = {0}, $fa = 12, $fs = 2, h = {1}, r1 = {2}, r2 = {2});\n",
                     sides, height, radius);
}

std::string circle(double radius) { return fmt::format("circle($fn = 0, r = {});\n", radius); }

std::string rectangle(double width, double height) {
  return fmt::format("square(size = [{}, {}], center = false);\n", width, height);
}

std::string extruded(double height, Text inside) {
  return block(fmt::format("linear_extrude(height = {}, scale = [1, 1])", height), inside);
}

std::string faults_of(const std::filesystem::path& file, const LoadOptions& options) {
  Diagnostics diagnostics;
  try {
    load_scene(file, diagnostics, options);
  } catch (const Error& failure) {
    return printed(diagnostics) + "failed: " + failure.what();
  }
  return printed(diagnostics);
}

Design::Design(const std::filesystem::path& file, const LoadOptions& options, bool may_warn) {
  Diagnostics diagnostics;
  try {
    description_ = load_scene(file, diagnostics, options);
  } catch (const Error&) {
    ADD_FAILURE() << printed(diagnostics);
    throw;
  }
  EXPECT_TRUE(may_warn || diagnostics.all().empty()) << printed(diagnostics);
  description_.lights_join_studio = false;
  description_.add({description_.lights.add({.kind = scene::LightKind::ambient, .color = white})});
}

Design Design::of_csg(Text text, const LoadOptions& options, bool may_warn) {
  return Design(write_text("design.csg", text), options, may_warn);
}

Image Design::picture(Vec3 from, Vec3 to, double degrees, int side, Shading shading) const {
  Options options = sized(side, side, shading);
  options.mode = scene::Mode::classic;
  options.view.eye = from;
  options.view.target = to;
  options.view.field_of_view = radians(degrees);
  return rendered(description_, options).image;
}

Rgb Design::seen(Vec3 from, Vec3 to, Shading shading) const {
  return picture(from, to, 1e-4, 1, shading).at(0, 0).rgb;
}

double Design::distance(Vec3 from, Vec3 to) const { return seen(from, to, Shading::depth).r; }

Vec3 Design::normal(Vec3 from, Vec3 to) const {
  return 2 * to_vec3(seen(from, to, Shading::normals)) - splat(1);
}

double Design::height_at(double x, double y) const {
  return miss - distance({x, y, miss}, {x, y, 0});
}

Rgb Design::color_at(double x, double y) const {
  return seen({x, y, 100}, {x, y, 0}, Shading::flat);
}

double same_depth(const Image& a, const Image& b, double tolerance) {
  double covered = 0;
  double alike = 0;
  for (size_t i = 0; i < a.pixels().size(); ++i) {
    const float first = a.pixels()[i].rgb.r;
    const float second = b.pixels()[i].rgb.r;
    if (first == 0 && second == 0) continue;
    ++covered;
    if (std::abs(first - second) <= tolerance) ++alike;
  }
  return alike / covered;
}

}  // namespace lancer::test
