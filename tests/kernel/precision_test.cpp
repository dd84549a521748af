#include <fmt/format.h>

#include "support/pictures.h"

namespace lancer::test {
namespace {

/// A sphere of radius 1 in `rings` bands, as an OBJ file with no normals.
std::string globe_file(int rings) {
  const int around = 2 * rings;
  std::string text;
  for (int j = 0; j <= rings; ++j) {
    for (int i = 0; i < around; ++i) {
      const double ring = j % rings == 0 ? 0 : std::sin(pi * j / rings);
      text += fmt::format("v {} {} {}\n", ring * std::cos(pi * i / rings),
                          ring * std::sin(pi * i / rings), std::cos(pi * j / rings));
      const int a = (j - 1) * around + i + 1;
      const int b = (j - 1) * around + (i + 1) % around + 1;
      if (j > 0)
        text += fmt::format("f {0} {2} {3}\nf {0} {3} {1}\n", a, b, a + around, b + around);
    }
  }
  return write_text(fmt::format("globe{}.obj", rings), text).filename().string();
}

std::string globe(int rings, Text inside = "", Text attributes = "") {
  return tag("Mesh", fmt::format("file='{}' {}", globe_file(rings), attributes), inside);
}

std::string one_of_everything() {
  const std::string shiny = matte({0.7F, 0.3F, 0.2F}, rgb("ReflectiveColor", grey(0.3F)));
  std::string pebbles;
  for (int i = 0; i < 12; ++i) pebbles += sphere(0.15, {0.5 * i - 3, -2.5, 0.15}, shiny);
  return floor_at(0, shiny) + pebbles + sphere(0.7, {-2, 0, 0.7}, glass(1.5)) +
         box({1, 1, 1}, {0, -1, 0.5}, shiny) + cylinder(0.4, 1, {2, -1, 0}) +
         tag("Torus", "", at({0, 1.5, 0.25}) + shiny) + globe(8, at({2.5, 1.5, 1})) +
         globe(8, at({-2, 2.5, 1}, turn({1, 2, 3}, 40))) +
         cube_mesh(at({-3.4, -1.2, 0.5}) + glass(1.3)) +
         subtract(cylinder(0.5, 1, {1, -2, 0}) + cylinder(0.3, 1, {1, -2, 0})) +
         subtract(cube_mesh(at({3.2, -2, 0.5})) + sphere(0.6, {3.2, -2, 0.5})) +
         ambient(grey(0.1F)) + sun({1, 0.3, -0.2}, grey(0.5F)) + lamp({2, -4, 5}) +
         camera({2.1, -7.3, 4.4}, {0.03, 0, 0.4});
}

TEST(Precision, ScaleAndPlaceDoNotChangeThePicture) {
  const std::string scene = one_of_everything();
  const Image reference = picture(scene, sized(160, 120));
  for (const std::string& frame :
       {at({}, xyz("scale", splat(1e-4))), at({}, xyz("scale", splat(1e4))), at({1e5, -7e4, 9e4}),
        at({1e9, 1e9, 1e9}, turn({1, 2, 3}, 50) + xyz("scale", splat(1e4)))}) {
    EXPECT_LE(differing(picture(node(frame + scene), sized(160, 120)), reference), 2) << frame;
  }
}

TEST(Precision, AMeshWithFarVerticesLosesNothing) {
  const auto sail = [](Vec3 shift) {
    return tag("Triangle", "",
               xyz("A", shift) + xyz("B", shift + Vec3{1, 0, 0.3}) +
                   xyz("C", shift + Vec3{0, 1, 0.7})) +
           sun({1, 1, -1.1}) + camera(shift + Vec3{0.4, 0.3, 2}, shift + Vec3{0.4, 0.4, 0});
  };
  EXPECT_EQ(differing(picture(sail(splat(1e6)), sized(64, 64)), picture(sail({}), sized(64, 64))),
            0);
}

TEST(Precision, LongSliversAndVastTrianglesHaveNoAcne) {
  for (const double width : {1e-3, 1.0, 1e4}) {
    std::string strips;
    for (int i = 0; i <= 40; ++i)
      strips +=
          xyz("Vertex", {-1e3, (i - 20) * width, 0}) + xyz("Vertex", {1e3, (i - 20) * width, 0});
    for (int i = 0; i < 80; ++i)
      strips += fmt::format("<Triangle A='{}' B='{}' C='{}'/>", i, i + 1, i + 2);
    const std::string scene = node(
        at({3, 4, 5}, turn({1, 2, 3}, 50)) + tag("Maillage", "", strips + matte(white)) +
        sun({0.6, 0.6, -0.2}) +
        camera({0, 0, 30}, {}, fmt::format("orthographicHeight='{}'", std::min(20.0, 30 * width))));
    EXPECT_EQ(count_pixels(picture(scene, sized(96, 96)), [](Rgb color) { return color.r < 0.1; }),
              0)
        << width;
  }
}

TEST(Precision, TheFloorIsSeenUnderGlassThatIsJustAboveItOrOnIt) {
  const std::string mesh_floor =
      tag("Triangle", "", "<A x='-9' y='-9'/><B x='9' y='-9'/><C y='9'/>" + matte(white));
  for (const std::string& floor : {floor_at(0, matte(white)), mesh_floor}) {
    for (const double gap : {7e-5, 0.0}) {
      const Vec3 center{0, 0, 0.5 + gap};
      for (const std::string& block :
           {box({1, 1, 1}, center, glass(1.5)), cube_mesh(at(center) + glass(1.5))}) {
        const Image image = picture(
            floor + block + sun({0, 0, -1}) + camera({0.1, 0.2, 3}, {}, "fieldOfView='10deg'"),
            sized(32, 32));
        const double expected = gap > 0 ? 0.96 / 1.04 : 0.96;
        EXPECT_EQ(
            count_pixels(image, [&](Rgb color) { return std::abs(color.r - expected) > 1e-3; }), 0)
            << gap << block;
      }
    }
  }
}

TEST(Precision, ASphereIsSeenInsideAThinCoatOfGlass) {
  const std::string scene = sphere(1, {}, matte(white)) + sphere(1.00004, {}, glass(1.5)) +
                            sun({0, 0, -1}) + camera({0, 0, 9}, {}, "orthographicHeight='1'");
  EXPECT_EQ(count_pixels(picture(scene, sized(48, 48)), [](Rgb color) { return color.r < 0.6; }),
            0);
}

TEST(Precision, SmallSpheresFarDownAnOrthographicViewAreRound) {
  for (const int count : {1, 20}) {
    std::string scene = sun({0, 0, -1}) + camera({0, 0, 1e7}, {}, "orthographicHeight='0.02'");
    for (int i = 0; i < count; ++i) scene += sphere(0.01, {0.1 * i, 0, -1e3 * i}, matte(white));
    const Image image = picture(scene, sized(50, 50));
    for (int y = 0; y < 50; ++y) {
      for (int x = 0; x < 50; ++x) {
        const double height =
            std::sqrt(std::max(0.0, 1 - square((x - 24.5) / 25) - square((y - 24.5) / 25)));
        ASSERT_NEAR(image.at(x, y).rgb.r, height, 1e-4);
      }
    }
  }
}

TEST(Precision, AThinTorusEdgeOnHasNoSpecks) {
  constexpr double tube = 1e-4;
  for (const double middle : {0.0, 0.7, 1.0}) {
    const std::string scene =
        "<Torus tubeRadius='1e-4'/>" + sun({0, 1, 0}) +
        camera({middle, -1e4, 0}, {middle, 0, 0}, "orthographicHeight='3e-4'");
    const Image image = picture(scene, sized(30, 30));
    for (int y = 0; y < 30; ++y) {
      for (int x = 0; x < 30; ++x) {
        const double past_ring = std::max(0.0, middle + (x - 14.5) * 1e-5 - 1);
        ASSERT_EQ(image.at(x, y).rgb.r > 0, std::hypot(past_ring, (y - 14.5) * 1e-5) < tube)
            << middle << " " << x << " " << y;
      }
    }
  }
}

TEST(Precision, NoRayGetsThroughTheEdgesOfAClosedMesh) {
  // From the centre, these rays lie in the planes of the globe's meridians and of its equator.
  for (const std::string& shell :
       {globe(8), globe(8) + globe(8, at({9, 9, 9})), intersect(globe(8) + sphere(2, {}))}) {
    for (int meridian = 0; meridian < 16; ++meridian) {
      const std::string view =
          camera({}, {std::cos(pi * meridian / 8), std::sin(pi * meridian / 8), 0},
                 "fieldOfView='170deg'");
      EXPECT_EQ(count_pixels(picture(shell + view, sized(1, 2001, Shading::depth)), is_black), 0);
      EXPECT_EQ(count_pixels(picture(shell + view, sized(501, 1, Shading::depth)), is_black), 0);
    }
  }
}

TEST(Precision, ACoarseSmoothMeshHasASmoothTerminator) {
  const Vec3 to_light = normalize({1, 0.3, 0.2});
  for (const std::string& others :
       {std::string(), globe(6, at({-9, 9, 0}), "creaseAngle='60deg'")}) {
    const std::string scene =
        globe(6, matte(white), "creaseAngle='60deg'") + others + camera({0.5, -4, 1}, {});
    for (const std::string& light : {sun(-to_light), lamp(6 * to_light)}) {
      // A convex object casts no shadow on itself.
      EXPECT_EQ(differing(picture(scene + light, sized(128, 128, Shading::shadows)),
                          picture(scene + light, sized(128, 128, Shading::phong))),
                0);
    }
  }
}

TEST(Precision, ATriangleLyingOnAnotherShows) {
  const auto flat = [](Text corners, Rgb color) {
    return tag("Triangle", "", corners + at({0, 0, 0.3}) + matte(color));
  };
  const std::string scene = flat("<A x='-9' y='-9'/><B x='9' y='-9'/><C y='9'/>", green) +
                            flat("<A x='-3' y='-3'/><B x='3' y='-2'/><C y='3'/>", red) +
                            sun({1, 2, -3}) + camera({2, -3, 2}, {0, 0, 0.3}, "fieldOfView='5deg'");
  EXPECT_EQ(count_pixels(picture(scene, sized(64, 64)), [](Rgb color) { return color.r < 0.5; }),
            0);
}

TEST(Precision, NoRayGetsThroughTheEdgesOfARoom) {
  for (const Vec3 edge : {Vec3{1, 1, 0}, Vec3{1, 1, 1}, Vec3{-1, 1, 0}}) {
    const std::string room = cube_mesh() + camera({}, edge, "fieldOfView='170deg'");
    EXPECT_EQ(count_pixels(picture(room, sized(1, 2001, Shading::depth)), is_black), 0);
  }
}

TEST(Precision, CoincidentSurfacesDoNotSpeckle) {
  const std::string view = sun({1, 2, -3}) + camera({2, -3, 2}, {}, "fieldOfView='5deg'");
  const std::string triangle =
      tag("Triangle", "", "<A x='-9' y='-9'/><B x='9' y='-9'/><C y='9'/>" + matte(red));
  for (const std::string& inlay : {tag("Plane", "width='3' height='3'", matte(red)),
                                   box({3, 3, 1}, {0, 0, -0.5}, matte(red)), triangle}) {
    const Image image = picture(
        node(at({0.3, 0.7, 0.1}, turn({3, 1, 2}, 25)) + floor_at(0, matte(green)) + inlay + view),
        sized(64, 64));
    EXPECT_EQ(count_pixels(image, [](Rgb color) { return color.r < 0.5; }), 0) << inlay;
  }
}

}  // namespace
}  // namespace lancer::test
