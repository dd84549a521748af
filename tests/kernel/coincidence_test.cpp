#include <fmt/format.h>

#include "support/pictures.h"

namespace lancer::test {
namespace {

/// Askew and off the origin, so that rounding differs from one surface to the next.
std::string askew() { return at({0.31, 0.17, 0.23}, turn({1, 2, 0.3}, 21)); }

/// The triangles of a square at z = 0, with their vertices counted from `first`.
std::string square_of(double half, bool is_reversed = false, int first = 0) {
  std::string inside;
  for (const Vec2 corner : {Vec2{-1, -1}, Vec2{1, -1}, Vec2{1, 1}, Vec2{-1, 1}})
    inside += xyz("Vertex", {half * corner.x, half * corner.y, 0});
  const int b = first + (is_reversed ? 3 : 1);
  const int d = first + (is_reversed ? 1 : 3);
  return inside +
         fmt::format("<Triangle A='{0}' B='{1}' C='{2}'/><Triangle A='{0}' B='{2}' C='{3}'/>",
                     first, b, first + 2, d);
}

std::string sheet(double half, Text material, bool is_reversed = false) {
  return tag("Maillage", "", square_of(half, is_reversed) + material + askew());
}

std::string paint(Rgb color, double alpha = 1) {
  return tag("Material", fmt::format("alpha='{}'", alpha), rgb("DiffuseColor", color));
}

std::string no_back() { return "<BackMaterial alpha='0'/>"; }

/// From 5 away along z, under even light in which a surface shows its own colour.
Image view(Text body, double side, scene::Mode mode = scene::Mode::classic) {
  Options options = mode == scene::Mode::path ? unbiased(256, 12) : sized(48, 48);
  const Vec3 middle{0.31, 0.17, 0.23};
  return picture(
      body + ambient() + camera(middle + Vec3{0, -0.5, 5 * side}, middle, "fieldOfView='8deg'"),
      options);
}

int64_t pixels_unlike(const Image& image, Rgb color) {
  return count_pixels(image, [&](Rgb pixel) { return !is_near(pixel, color); });
}

TEST(Coincidence, BackToBackFacesEachShowFromTheirOwnSide) {
  const auto plane = [](double size, Text material, double tilt) {
    return node(askew() + tag("Plane", fmt::format("width='{0}' height='{0}'", size),
                              material + at({}, turn({1, 0, 0}, tilt))));
  };
  for (const std::string& panel :
       {sheet(1, paint(red) + no_back()) + sheet(1.7, paint(blue) + no_back(), true),
        sheet(1.7, paint(blue), true) + sheet(1, paint(red)),
        plane(2, paint(red), 0) + plane(3, paint(blue), 180)}) {
    EXPECT_EQ(pixels_unlike(view(panel, 1), red), 0) << panel;
    EXPECT_EQ(pixels_unlike(view(panel, -1), blue), 0) << panel;
  }
  const std::string doubled =
      tag("Maillage", "", square_of(1) + square_of(1, true, 4) + paint(red) + no_back() + askew());
  for (const double side : {1, -1}) EXPECT_EQ(pixels_unlike(view(doubled, side), red), 0);
}

TEST(Coincidence, DoubledMeshesDoNotSpeckle) {
  EXPECT_EQ(
      pixels_unlike(
          view(sheet(3.3, paint(red)) + sheet(1, paint(blue)) + sheet(2.1, paint(green)), 1), blue),
      0);
  const std::string instanced = tag("Define", "name='a'", tag("Maillage", "", [] {
                                      std::string many;
                                      for (int i = 0; i < 20; ++i)
                                        many += square_of(1 + 0.1 * i, false, 4 * i);
                                      return many;
                                    }()));
  EXPECT_EQ(pixels_unlike(view(instanced + tag("Use", "name='a'", paint(red) + askew()) +
                                   tag("Use", "name='a'", paint(blue) + askew()),
                               1),
                          red),
            0);
}

TEST(Coincidence, ADecalShowsWhatItLiesOn) {
  const std::string wall = sheet(7, paint(red));
  EXPECT_EQ(pixels_unlike(view(wall + sheet(1, paint(blue, 0.25)), 1), {0.75F, 0, 0.25F}), 0);
  EXPECT_EQ(pixels_unlike(view(wall + sheet(1, paint(green, 0.5)) + sheet(2, paint(blue, 0.25)), 1),
                          {0.375F, 0.375F, 0.25F}),
            0);
  EXPECT_TRUE(is_near(mean_of(view(sheet(1, paint(blue, 0.25)) + wall, 1, scene::Mode::path)),
                      {0.75F, 0, 0.25F}, 0.005));
}

TEST(Coincidence, AHoleInADecalShowsTheWall) {
  write_bytes_image("hole.png", 1, 1, 4, {0, 0, 255, 0});
  const std::string decal =
      sheet(1, tag("Material", "alphaCutoff='0.5'", "<AlphaMap file='hole.png'/>") + no_back());
  const std::string scene = sheet(7, paint(red) + no_back()) + decal;
  EXPECT_EQ(pixels_unlike(view(scene, 1), red), 0);
  EXPECT_TRUE(is_near(mean_of(view(scene, 1, scene::Mode::path)), red, 1e-3));
}

TEST(Coincidence, DoubledEmittersCountOnce) {
  const std::string above = at({0, 0, 2}, turn({1, 0, 0}, 180));
  const auto light_of = [](Text lamps) {
    return traced(floor_at(0, matte(white)) + lamps, {3, 0, 1}, {0, 0, 0}).r;
  };
  const auto quad = [&](double half) {
    return tag("Maillage", "", square_of(half) + glow(white) + above);
  };
  const std::string ball = sphere(1, {0, 0, 2}, glow(white));
  const std::string plane = tag("Plane", "width='2' height='2'", glow(white) + above);
  // A ball gives sin² of its angular radius, and a square 4/π·s·atan s with s = a/√(a² + d²).
  const double s = 1 / std::sqrt(5.0);
  EXPECT_NEAR(light_of(ball + ball), 0.25, 0.003);
  for (const std::string& lamps :
       {plane + plane, quad(1) + quad(1), quad(1) + quad(0.6), quad(1) + plane})
    EXPECT_NEAR(light_of(lamps), 4 / pi * s * std::atan(s), 0.003) << lamps;
}

}  // namespace
}  // namespace lancer::test
