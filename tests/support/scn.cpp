#include "support/scn.h"

#include <array>

#include <fmt/format.h>

namespace lancer::test {

std::string tag(Text name, Text attributes, Text inside) {
  return fmt::format("<{0} {1}>{2}</{0}>", name, attributes, inside);
}

std::string xyz(Text name, Vec3 v, Text attributes) {
  return fmt::format("<{} x='{}' y='{}' z='{}' {}/>", name, v.x, v.y, v.z, attributes);
}

std::string rgb(Text name, Rgb color, Text attributes) {
  return fmt::format("<{} red='{}' green='{}' blue='{}' {}/>", name, color.r, color.g, color.b,
                     attributes);
}

std::string at(Vec3 position, Text more) {
  return tag("Frame", "", xyz("position", position) + more);
}

std::string turn(Vec3 axis, double degrees) {
  return xyz("rotation", axis, fmt::format("angle='{}deg'", degrees));
}

std::string matte(Rgb color, Text more) {
  return tag("Material", "", rgb("DiffuseColor", color) + more);
}

std::string glow(Rgb color) { return tag("Material", "", rgb("EmissiveColor", color)); }

std::string glass(double index, Rgb absorption, Rgb transparent) {
  return tag("Material", fmt::format("refraction_index='{}'", index),
             rgb("TransparentColor", transparent) + rgb("AbsorptionColor", absorption));
}

std::string surface(Rgb color, double metallic, double roughness, Text more, Text attributes) {
  return tag("Material", attributes,
             rgb("DiffuseColor", color) +
                 fmt::format("<Surface metallic='{}' roughness='{}'/>", metallic, roughness) +
                 more);
}

std::string mirror(Rgb color, Rgb diffuse) { return matte(diffuse, rgb("ReflectiveColor", color)); }

std::string sphere(double radius, Vec3 center, Text inside) {
  return tag("Sphere", fmt::format("radius='{}'", radius), at(center) + inside);
}

std::string box(Vec3 size, Vec3 center, Text inside) {
  return tag("Box", fmt::format("width='{}' depth='{}' height='{}'", size.x, size.y, size.z),
             at(center) + inside);
}

std::string cylinder(double radius, double height, Vec3 base, Text inside) {
  return tag("Cylinder", fmt::format("radius='{}' height='{}'", radius, height), at(base) + inside);
}

std::string floor_at(double z, Text inside) { return tag("Plane", "", at({0, 0, z}) + inside); }

std::string cube_mesh(Text inside, unsigned flipped) {
  std::string text;
  for (unsigned i = 0; i < 8; ++i) {
    text += xyz("Vertex", {(i & 1U) - 0.5, (i >> 1U & 1U) - 0.5, (i >> 2U) - 0.5});
  }
  constexpr std::array<std::array<int, 4>, 6> faces{
      {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}}};
  for (unsigned t = 0; t < 12; ++t) {
    const auto& face = faces[t / 2];
    const unsigned swap = flipped >> t & 1U;
    text += fmt::format("<Triangle A='{}' B='{}' C='{}'/>", face[0], face[t % 2 + 1 + swap],
                        face[t % 2 + 2 - swap]);
  }
  return tag("Maillage", "", text + inside);
}

std::string node(Text inside) { return tag("Node", "", inside); }
std::string unite(Text inside) { return tag("Union", "", inside); }
std::string intersect(Text inside) { return tag("Intersection", "", inside); }
std::string subtract(Text inside) { return tag("Difference", "", inside); }

std::string ambient(Rgb color) { return tag("AmbientLight", "", rgb("Color", color)); }

std::string sun(Vec3 direction, Rgb color) {
  return tag("DirectionalLight", "", xyz("Direction", direction) + rgb("Color", color));
}

std::string lamp(Vec3 position, Text attributes, Text inside) {
  return tag("PointLight", attributes, xyz("Position", position) + inside);
}

std::string camera(Vec3 from, Vec3 to, Text attributes) {
  return tag("Camera", attributes, tag("LookAt", "", xyz("From", from) + xyz("To", to)));
}

}  // namespace lancer::test
