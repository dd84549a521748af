#pragma once

#include "formats/load.h"
#include "support/pictures.h"

// Short ways to write `.csg` text, and to look at OpenSCAD designs.

namespace lancer::test {

std::string moved(Vec3 offset, Text inside);
std::string block(Text head, Text inside);
std::string cube(Vec3 size);
std::string ball(double radius);
std::string cylinder(double radius, double height, int sides = 0);
std::string circle(double radius);
std::string rectangle(double width, double height);
std::string extruded(double height, Text inside);

/// The diagnostics that a file gives, as printed, then "failed: " and the error if there is one.
std::string faults_of(const std::filesystem::path& file, const LoadOptions& options = {});

constexpr double miss = 100;  ///< The height where there is nothing.

/// A design with an even white light and no floor.
class Design {
 public:
  /// Any diagnostic fails the test, unless it `may_warn`.
  explicit Design(const std::filesystem::path& file, const LoadOptions& options = {},
                  bool may_warn = false);
  static Design of_csg(Text text, const LoadOptions& options = {}, bool may_warn = false);

  const scene::Description& description() const { return description_; }

  Image picture(Vec3 from, Vec3 to, double degrees, int side, Shading shading) const;
  /// Of the one ray from `from` through `to`. A miss has a distance of 0.
  double distance(Vec3 from, Vec3 to) const;
  Vec3 normal(Vec3 from, Vec3 to) const;
  /// Looking down from z = `miss`.
  double height_at(double x, double y) const;
  Rgb color_at(double x, double y) const;

 private:
  Rgb seen(Vec3 from, Vec3 to, Shading shading) const;

  scene::Description description_;
};

/// The share of the pixels that either covers, in which two depth maps agree.
double same_depth(const Image& a, const Image& b, double tolerance);

}  // namespace lancer::test
