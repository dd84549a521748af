#pragma once

#include <string>

#include "math/color.h"
#include "math/vector.h"

// Short ways to write .scn text. `inside` is an element's children.

namespace lancer::test {

using Text = const std::string&;

std::string tag(Text name, Text attributes, Text inside = "");
std::string xyz(Text name, Vec3 v, Text attributes = "");
std::string rgb(Text name, Rgb color, Text attributes = "");

std::string at(Vec3 position, Text more = "");
std::string turn(Vec3 axis, double degrees);

std::string matte(Rgb color, Text more = "");
std::string glow(Rgb color);
std::string glass(double index, Rgb absorption = black, Rgb transparent = white);

std::string surface(Rgb color, double metallic, double roughness, Text more = "",
                    Text attributes = "");
std::string mirror(Rgb color, Rgb diffuse = black);

std::string sphere(double radius, Vec3 center, Text inside = "");
std::string box(Vec3 size, Vec3 center, Text inside = "");
std::string cylinder(double radius, double height, Vec3 base, Text inside = "");
std::string floor_at(double z, Text inside = "");
/// A closed cube of twelve triangles, from -0.5 to 0.5. `flipped` has a bit for each to turn over.
std::string cube_mesh(Text inside = "", unsigned flipped = 0);

std::string node(Text inside);
std::string unite(Text inside);
std::string intersect(Text inside);
std::string subtract(Text inside);

std::string ambient(Rgb color = white);
std::string sun(Vec3 direction, Rgb color = white);
std::string lamp(Vec3 position, Text attributes = "", Text inside = "");
std::string camera(Vec3 from, Vec3 to, Text attributes = "");

inline constexpr Rgb red{1, 0, 0}, green{0, 1, 0}, blue{0, 0, 1};

}  // namespace lancer::test
