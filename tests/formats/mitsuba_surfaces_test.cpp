// Mitsuba's shapes, BSDFs, textures and emitters, against closed forms and its documentation.

#include <zlib.h>

#include "formats/mitsuba_scenes.h"
#include "formats/vol.h"
#include "support/samples.h"

namespace lancer::test::xml {
namespace {

std::string paint(Text color) { return bsdf("diffuse", value("rgb", "reflectance", color)); }
std::string under_sky(Text inside) { return shape("rectangle", inside) + emitter("constant"); }
std::string file(Text name, Text content) {
  write_text("mitsuba/" + name, content);
  return value("string", "filename", name);
}
Rgb from_below(Text body) { return view(body, "0 0 -5"); }
Rgb above(Text body, Text place) { return view(body, place + " 5", place + " 0"); }

/// A triangle around the Z axis for each height, with (u, v) of 0.4 and 0.9 all over.
std::string serialized(std::initializer_list<float> heights, uint32_t last_corner = 2) {
  std::string meshes, offsets;
  for (const float z : heights) {
    std::string data = bytes_of(0x1002U) + "name" + '\0' + bytes_of(std::array<uint64_t, 2>{3, 1}) +
                       bytes_of(std::array<float, 9>{-1, -1, z, 1, -1, z, 0, 1, z}) +
                       bytes_of(std::array{0.4F, 0.9F, 0.4F, 0.9F, 0.4F, 0.9F}) +
                       bytes_of(std::array{0U, 1U, last_corner});
    std::array<Bytef, 256> packed{};
    uLongf size = packed.size();
    compress(packed.data(), &size, reinterpret_cast<const Bytef*>(data.data()), data.size());
    offsets += bytes_of(uint64_t{meshes.size()});
    meshes += bytes_of(0x0004'041cU) + std::string(packed.begin(), packed.begin() + size);
  }
  return meshes + offsets + bytes_of(static_cast<uint32_t>(heights.size()));
}

TEST(MitsubaShapes, EachHasItsOwnUv) {
  EXPECT_TRUE(is_near(above(shape("rectangle", uv_glow()), "0.7 -0.3"), texel(3, 1)));
  // The radius, and then the angle.
  EXPECT_TRUE(is_near(above(shape("disk", uv_glow()), "0.2 -0.2"), texel(1, 3)));
  // The angle around Z, and then that from +Z or the height.
  EXPECT_TRUE(is_near(view(shape("sphere", uv_glow()), "-2 2 9"), texel(1, 0)));
  EXPECT_TRUE(is_near(view(shape("cylinder", uv_glow()), "-2 2 0.6", "0 0 0.6"), texel(1, 2)));
}

TEST(MitsubaShapes, OnlyObjTurnsVOverUnlessAsked) {
  const std::string obj =
      file("a.obj", "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nvt 0.4 0.9\nf 1/1 2/1 3/1\n");
  EXPECT_TRUE(is_near(view(shape("obj", obj + uv_glow())), texel(1, 0)));
  EXPECT_TRUE(
      is_near(view(shape("obj", obj + value("boolean", "flipTexCoords", "false") + uv_glow())),
              texel(1, 3)));
  EXPECT_TRUE(is_near(view(shape("serialized", file("a.serialized", serialized({0})) + uv_glow())),
                      texel(1, 3)));
}

TEST(MitsubaShapes, SerializedFilesHoldSeveralMeshes) {
  const auto mesh = [](Text bytes, Text index) {
    return shape("serialized",
                 file("a.serialized", bytes) + value("integer", "shape_index", index));
  };
  const std::string whole = serialized({1, 2, 3});
  EXPECT_EQ(read(mesh(whole, "1")).meshes[{0}].positions[0].z, 2);
  EXPECT_TRUE(mentions(messages(mesh(whole, "3")), "it holds 3 meshes"));
  EXPECT_TRUE(mentions(messages(mesh(serialized({0}, 3), "0")), "there is no vertex 3"));
  for (size_t size = 0; size < 30; ++size)
    EXPECT_TRUE(mentions(messages(mesh(whole.substr(0, size), "0")), "cut short")) << size;
}

TEST(MitsubaShapes, MissingNormalsAreWeightedByAngle) {
  // At the origin a large face has a right angle, and a small upright one half of that.
  const std::string obj = file("a.obj", "v 0 0 0\nv 1 0 0\nv 0 9 0\nv 1 0 1\nf 1 2 3\nf 1 4 2\n");
  EXPECT_TRUE(
      is_near(widen(read(shape("obj", obj)).meshes[{0}].normals[0]), normalize(Vec3{0, 1, 2})));
  EXPECT_TRUE(read(shape("obj", obj + value("boolean", "face_normals", "true")))
                  .meshes[{0}]
                  .normals.empty());
}

TEST(MitsubaShapes, LightLeavesOnlyTheFront) {
  const std::string flipped = value("boolean", "flip_normals", "true") + emitter("area");
  for (const char* type : {"rectangle", "disk", "sphere", "cube"}) {
    EXPECT_TRUE(is_near(view(shape(type, emitter("area"))), white)) << type;
    EXPECT_TRUE(is_near(view(shape(type, flipped)), black)) << type;
    EXPECT_TRUE(is_near(view(shape(type, flipped), "0 0 -0.5"), white)) << type;
  }
  // A mirror reverses the order of a face's corners, but not a normal that the file gives.
  const std::string mirrored = to_world("<scale x='-1'/>") + emitter("area");
  const std::string points = "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nvn 0 0 1\n";
  EXPECT_TRUE(is_near(view(shape("obj", file("a.obj", points + "f 1 2 3\n") + mirrored)), black));
  EXPECT_TRUE(
      is_near(view(shape("obj", file("a.obj", points + "f 1//1 3//1 2//1\n") + mirrored)), white));
}

TEST(MitsubaShapes, AGroupShowsOnlyWhereItIsInstanced) {
  const std::string body = plugin("shape", "shapegroup", shape("sphere", paint("0.25")), "id='g'") +
                           shape("instance", "<ref id='g'/>" + to_world("<translate x='4'/>")) +
                           emitter("constant");
  EXPECT_TRUE(is_near(view(body), white));
  EXPECT_TRUE(is_near(above(body, "4 0"), grey(0.25F), 2e-3));
}

TEST(MitsubaBsdfs, OneSidedIsBlackFromBehind) {
  EXPECT_TRUE(is_near(view(under_sky("")), grey(0.5F), 1e-3));
  EXPECT_TRUE(is_near(from_below(under_sky("")), black));
  EXPECT_TRUE(is_near(from_below(under_sky(bsdf("twosided", paint("1 0 0")))), red, 1e-3));
  EXPECT_TRUE(is_near(from_below(under_sky(bsdf("twosided", paint("1 0 0") + paint("0 0 1")))),
                      blue, 1e-3));
}

TEST(MitsubaBsdfs, MetalAndGlassFollowFresnel) {
  EXPECT_TRUE(is_near(view(under_sky(bsdf("conductor"))), white, 1e-3));
  // ((n - 1)² + k²) / ((n + 1)² + k²)
  EXPECT_TRUE(
      is_near(view(under_sky(bsdf("conductor", value("rgb", "eta", "2") + value("rgb", "k", "3")))),
              grey(10.0F / 18), 1e-3));
  const Rgb copper = view(under_sky(bsdf("conductor")), "0 0 5", "0 0 0", "0.5.0");
  EXPECT_GT(copper.r, 1.5 * copper.b);
  const std::string lamp = shape("rectangle", to_world("<translate z='-1'/>") + emitter("area"));
  const std::string indices = value("float", "int_ior", "3") + value("string", "ext_ior", "vacuum");
  // A pane passes (1 - R) / (1 + R), and here R is a quarter.
  EXPECT_TRUE(
      is_near(view(lamp + shape("rectangle", bsdf("thindielectric", indices))), grey(0.6F), 0.02));
  EXPECT_TRUE(is_near(view(lamp + shape("rectangle", bsdf("dielectric", indices))), grey(0.75F / 9),
                      0.005));
  EXPECT_TRUE(is_near(view(lamp + shape("rectangle", bsdf("null"))), white));
}

TEST(MitsubaBsdfs, NonlinearPlasticHasADeeperColour) {
  const auto plastic = [](Text nonlinear) {
    return view(under_sky(bsdf(
        "plastic", value("float", "int_ior", "1.5") + value("boolean", "nonlinear", nonlinear))));
  };
  // The coat reflects 4% head on, and 59.6% of the diffuse light inside it.
  EXPECT_TRUE(is_near(plastic("false"), grey(0.04F + 0.96F * 0.5F), 0.01));
  EXPECT_TRUE(
      is_near(plastic("true"), grey(0.04F + 0.96F * 0.5F * 0.404F / (1 - 0.5F * 0.596F)), 0.01));
}

TEST(MitsubaBsdfs, RoughPlasticLosesLightUnderItsCoat) {
  const auto plastic = [](Text nonlinear) {
    return view(under_sky(bsdf("roughplastic", value("string", "distribution", "ggx") +
                                                   value("float", "alpha", "0.3") +
                                                   value("boolean", "nonlinear", nonlinear))));
  };
  // What Mitsuba 3.9 renders. A smooth coat gives 0.52 and 0.32.
  EXPECT_TRUE(is_near(plastic("false"), grey(0.365F), 0.015));
  EXPECT_TRUE(is_near(plastic("true"), grey(0.280F), 0.015));
}

TEST(MitsubaBsdfs, MicrofacetsScatterOnceAndAlphaIsRoughnessSquared) {
  for (const char* type : {"roughconductor", "roughplastic", "roughdielectric"}) {
    const scene::Description found =
        read(shape("sphere", bsdf(type, value("float", "alpha", "0.25"))));
    const scene::Material& material = found.materials[found.objects[{1}].finish.front];
    EXPECT_EQ(material.roughness, 0.5F) << type;
    EXPECT_TRUE(material.loses_multiscatter) << type;
  }
}

TEST(MitsubaBsdfs, AHighlightHasItsDistributionsHeightAndDirection) {
  // From straight above, a mirror's facets show D·G / 4 of the irradiance. Here G is 1 to 0.1%.
  const auto lit_from = [](Text facets, Text direction) {
    return view(shape("rectangle", bsdf("roughconductor", facets)) +
                emitter("directional", value("vector", "direction", direction)))
        .g;
  };
  const auto beckmann = [](double slope, double alpha) {
    return std::exp(-square(slope / alpha)) * square(1 + square(slope)) / (pi * 0.2 * 0.4) / 4;
  };
  const std::string brushed = value("float", "alpha_u", "0.2") + value("float", "alpha_v", "0.4");
  EXPECT_NEAR(lit_from(brushed, "5, 0, -12"), beckmann(0.2, 0.2), 0.005);
  EXPECT_NEAR(lit_from(brushed, "0, 5, -12"), beckmann(0.2, 0.4), 0.005);
  const std::string textured =
      plugin("texture", "checkerboard",
             value("float", "color0", "0.3") + value("float", "color1", "0.3"), "name='alpha'");
  EXPECT_NEAR(lit_from(textured, "0, 0, -1"), 1 / (4 * pi * 0.09), 0.005);
}

TEST(MitsubaBsdfs, ReliefTiltsTheNormal) {
  const auto lit_from = [](Text relief, Text direction) {
    return pi * view(shape("rectangle", relief) +
                     emitter("directional", value("vector", "direction", direction)))
                    .g;
  };
  const auto image = [](Text name) {
    return plugin("texture", "bitmap",
                  value("string", "filename", name) + value("boolean", "raw", "true"));
  };
  // The normal is (0, 0.6, 0.8), where y is the surface's normal × dp/du.
  write_bytes_image("mitsuba/normal.png", 1, 1, 3, {128, 204, 230});
  EXPECT_NEAR(lit_from(bsdf("normalmap", image("normal.png") + paint("1")), "0, -3, -4"), 1, 0.01);
  // The height rises by 0.2 in each quarter of u, which is half a unit long.
  write_bytes_image("mitsuba/ramp.png", 4, 1, 1, {0, 51, 102, 153});
  const std::string bumps =
      bsdf("bumpmap", image("ramp.png") + value("float", "scale", "2.5") + paint("1"));
  EXPECT_NEAR(lit_from(bumps, "1, 0, -1"), 1, 0.01);
}

TEST(MitsubaBsdfs, MasksAndBlendsWeighTheirParts) {
  const std::string quarter = value("float", "weight", "0.25");
  EXPECT_TRUE(is_near(view(under_sky(bsdf("blendbsdf", quarter + paint("1 0 0") + paint("0 1 0")))),
                      {0.75F, 0.25F, 0}, 1e-3));
  EXPECT_TRUE(is_near(view(under_sky(bsdf("blendbsdf", quarter + bsdf("null") + paint("0")))),
                      grey(0.75F), 0.01));
  EXPECT_TRUE(is_near(view(under_sky(bsdf("mixturebsdf", value("string", "weights", "0.5, 0.25") +
                                                             paint("1 0 0") + paint("0 1 0")))),
                      {0.5F, 0.25F, 0}, 1e-3));
  EXPECT_TRUE(
      is_near(view(under_sky(bsdf("blendbsdf", quarter + bsdf("conductor") + paint("1 0 0")))),
              {1, 0.75F, 0.75F}, 0.02));
  // A number is an image's luminance, whatever its alpha.
  write_bytes_image("mitsuba/green.png", 1, 1, 4, {0, 255, 0, 10});
  const std::string mask =
      bsdf("mask",
           plugin("texture", "bitmap", value("string", "filename", "green.png"), "name='opacity'") +
               paint("0"));
  EXPECT_TRUE(is_near(view(under_sky(mask)), grey(1 - 0.7152F), 0.01));
  EXPECT_TRUE(is_near(from_below(under_sky(mask)), grey(1 - 0.7152F), 0.01));
}

TEST(MitsubaBsdfs, AMediumAbsorbsOnlyUnderAVolumetricIntegrator) {
  const std::string medium =
      plugin("medium", "homogeneous", value("rgb", "sigma_t", "0.5") + value("rgb", "albedo", "0"),
             "name='interior'");
  const std::string body = shape("cube", bsdf("null") + medium) + emitter("constant");
  EXPECT_TRUE(is_near(view(body + plugin("integrator", "volpath")), grey(std::exp(-1.0F)), 0.01));
  EXPECT_TRUE(is_near(view(body + plugin("integrator", "path")), white, 1e-3));
}

TEST(MitsubaMedia, OneAroundTheSensorFillsTheWorldUnlessAShapeHoldsIt) {
  const auto through = [](Text more) {
    const std::string body =
        plugin("integrator", "volpath") +
        plugin("medium", "homogeneous",
               value("rgb", "sigma_t", "0.2") + value("rgb", "albedo", "0"), "id='fog'") +
        plugin("sensor", "perspective",
               value("float", "fov", "0.01") + value("float", "near_clip", "0") +
                   "<ref id='fog'/>" +
                   to_world("<lookat origin='0,0,5' target='0,0,0' up='0,1,0'/>")) +
        shape("rectangle", emitter("area")) + more;
    return mean_of(rendered(read(body), unbiased(64)).image).g;
  };
  const std::string ball = bsdf("null") + to_world("<scale value='2'/><translate z='4'/>");
  EXPECT_NEAR(through(""), std::exp(-1), 0.01);
  EXPECT_NEAR(through(shape("sphere", ball)), std::exp(-1), 0.01);
  EXPECT_NEAR(through(shape("sphere", ball + "<ref name='interior' id='fog'/>")), std::exp(-0.6),
              0.01);
}

TEST(MitsubaMedia, AGridLiesAsItsVersionSays) {
  const std::filesystem::path path = write_text("mitsuba/a.vol", "");
  write_grid(path, {.size = {2, 1, 1}, .values = {0, 2}});
  const auto depth = [](Text name, Text version) {
    const std::string grid =
        plugin("volume", "gridvolume", value("string", "filename", "a.vol"), "name='" + name + "'");
    const std::string medium =
        plugin("medium", "heterogeneous", grid + value("rgb", "albedo", "0"), "name='interior'");
    return -std::log(view(plugin("integrator", "volpath") + emitter("constant") +
                              shape("cube", bsdf("null") + medium + to_world("<scale value='2'/>")),
                          "0.375 0.5 5", "0.375 0.5 0", version)
                         .g);
  };
  // The values are at the centres of cells, or before 2.0 at their corners.
  EXPECT_NEAR(depth("sigma_t", "3.0.0"), 0.5, 0.04);
  EXPECT_NEAR(depth("density", "0.5.0"), 0.75, 0.04);
}

TEST(MitsubaMedia, ABrokenGridIsRefusedWithItsCause) {
  const auto complaint = [](Text bytes) -> std::string {
    try {
      read_grid(write_text("mitsuba/a.vol", bytes));
    } catch (const Error& failure) {
      return failure.what();
    }
    return "";
  };
  const auto header = [](int side, int channels) {
    return "VOL\3" + bytes_of(std::array{1, side, side, side, channels}) + std::string(24, 0);
  };
  EXPECT_EQ(complaint(header(1, 1) + bytes_of(1.0F)), "");
  EXPECT_TRUE(mentions(complaint("VOL"), "not a .vol"));
  EXPECT_TRUE(mentions(complaint(header(1000, 1)), "cut short"));
  EXPECT_TRUE(mentions(complaint(header(1 << 30, 1)), "cells"));
  EXPECT_TRUE(mentions(complaint(header(1, 6)), "6 channels"));
  EXPECT_TRUE(mentions(complaint(header(1, 1) + bytes_of(std::nanf(""))), "not a number"));
}

TEST(MitsubaTextures, MappingsOfBothVersions) {
  const auto at = [](Text mapping) {
    return above(shape("rectangle", uv_glow(mapping)), "-0.8 -0.4");
  };
  EXPECT_TRUE(is_near(at(""), texel(0, 1)));  // (u, v) is (0.1, 0.3).
  EXPECT_TRUE(
      is_near(at(value("float", "uscale", "3") + value("float", "voffset", "0.5")), texel(1, 3)));
  EXPECT_TRUE(
      is_near(at(tag("transform", "name='to_uv'", "<scale x='3'/><rotate z='1' angle='90'/>")),
              texel(2, 1)));
  const std::string board =
      under_sky(bsdf("diffuse", plugin("texture", "checkerboard", "", "name='reflectance'")));
  EXPECT_TRUE(is_near(above(board, "0.5 0.5"), grey(0.4F), 1e-3));
  EXPECT_TRUE(is_near(above(board, "0.5 -0.5"), grey(0.2F), 1e-3));
}

TEST(MitsubaEmitters, HavePhysicalUnits) {
  const std::string floor = shape("rectangle", paint("1"));
  const auto lit = [&](Text type, Text inside) {
    return pi * view(floor + emitter(type, inside)).g;
  };
  const std::string lamp =
      value("rgb", "intensity", "8") + to_world("<lookat origin='0,0,2' target='1,0,0'/>");
  EXPECT_NEAR(lit("point", lamp), 2, 1e-3);
  EXPECT_NEAR(lit("spot", lamp + value("float", "cutoff_angle", "40")), 2, 1e-3);
  EXPECT_EQ(lit("spot", lamp), 0);
  EXPECT_NEAR(lit("directional",
                  value("rgb", "irradiance", "5") + value("vector", "direction", "3, 0, -4")),
              4, 1e-3);
  // Planck's law gives 25,600 at 555 nm.
  const std::string hot = emitter("constant", "<blackbody name='radiance' temperature='5800K'/>");
  EXPECT_NEAR(read(hot, "0.5.0").lights[{0}].color.g, 25'600, 1000);
}

TEST(MitsubaEmitters, AnEnvironmentStartsAtMinusZAndHasYUp) {
  uv_glow();
  const std::string sky = emitter("envmap", value("string", "filename", "uv.png"));
  // Each direction is at the centre of a texel.
  EXPECT_TRUE(is_near(view(sky, "0 0 0", "1 0.5858 -1"), linear_from_srgb(texel(0, 1)), 1e-3));
  EXPECT_TRUE(is_near(view(sky, "0 0 0", "1 -0.5858 1"), linear_from_srgb(texel(1, 2)), 1e-3));
}

}  // namespace
}  // namespace lancer::test::xml
