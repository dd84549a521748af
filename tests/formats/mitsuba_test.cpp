// The structure of Mitsuba's files, their sensors, and their faults.

#include "formats/mitsuba_scenes.h"
#include "formats/save.h"
#include "formats/tungsten.h"

namespace lancer::test::xml {
namespace {

std::string sky(Text radiance) { return emitter("constant", value("rgb", "radiance", radiance)); }

scene::Camera camera_of(Text type, Text inside, Text film = "") {
  const std::string size = value("integer", "width", "400") + value("integer", "height", "300");
  return read(plugin("sensor", type, inside + plugin("film", "hdrfilm", size + film))).cameras[{0}];
}

TEST(Mitsuba, IsToldFromAScnByItsRoot) {
  EXPECT_FALSE(is_scn_file(scene_file("")));
  EXPECT_FALSE(is_scn_file(
      write_text("long.xml", "<!--" + std::string(5000, '.') + "--><scene version='0.6.0'/>")));
  EXPECT_TRUE(is_scn_file(write_text("ours.xml", "<Scene version='1'/>")));
  EXPECT_TRUE(is_scn_file(write_text("ours.xml", "<scene><sphere/></scene>")));
  EXPECT_TRUE(is_scn_file(write_text("ours.scn", "<scene version='1'/>")));
}

TEST(Mitsuba, IsSavedOnlyAsANewScn) {
  Diagnostics diagnostics;
  const std::filesystem::path file = scene_file(shape("sphere") + sky("1"));
  const LoadedScene loaded = load_with_source(file, diagnostics);
  EXPECT_THROW(save_scene(loaded, loaded.description, file), Error);
  std::filesystem::remove(file);
  EXPECT_THROW(save_scene(loaded, loaded.description, file), Error);
  EXPECT_TRUE(mentions(save_scene(loaded, loaded.description, scratch("copy.scn")), "<Sphere"));
}

TEST(Mitsuba, DefinitionsReplaceDefaults) {
  const std::string body =
      "<default name='g' value='2'/><default name='g' value='9'/>"
      "<default name='gb' value='3'/>" +
      sky("1, $g, $gb5");
  EXPECT_EQ(read(body).lights[{0}].color, (Rgb{1, 2, 35}));
  EXPECT_EQ(read(body, "3.0.0", {.definitions = {"g=7"}}).lights[{0}].color, (Rgb{1, 7, 35}));
  EXPECT_TRUE(mentions(messages(body, {.definitions = {"spp=4"}}), "-D spp changes nothing"));
  EXPECT_TRUE(mentions(messages(body, {.definitions = {"g"}}), "NAME=VALUE"));
}

TEST(Mitsuba, IncludesPathsAliasesAndReferences) {
  write_text("mitsuba/parts/paint.xml",
             "<scene version='0.5.0'>" +
                 plugin("bsdf", "diffuse", value("srgb", "reflectance", "#ff0000"), "id='red'") +
                 "</scene>");
  const std::string body =
      shape("rectangle", "<ref id='paint'/>") + sky("1") +
      "<path value='parts'/><include filename='paint.xml'/><alias id='red' as='paint'/>";
  EXPECT_TRUE(is_near(view(body), red, 1e-3));
  EXPECT_EQ(read(body).files.back().filename(), "paint.xml");
}

TEST(Mitsuba, TransformsApplyInTheOrderWritten) {
  const auto frame = [](Text steps) {
    return read(shape("rectangle", to_world(steps))).objects[{1}].parent_from_object;
  };
  EXPECT_TRUE(is_near(
      frame("<scale x='2'/><rotate z='1' angle='90'/><translate value='0,0,3'/>").point({1, 1, 0}),
      {-1, 2, 3}));
  EXPECT_TRUE(is_near(
      frame("<matrix value='1 2 0 3  0 1 0 4  0 0 1 5  0 0 0 1'/>").point({1, 1, 0}), {6, 5, 5}));
  EXPECT_TRUE(is_near(frame("<lookAt origin='1,0,0' target='5,0,0' up='0,0,1'/>").point({1, 2, 3}),
                      {4, 1, 2}));
}

TEST(Mitsuba, SettingsBecomeDefaultsUnderEitherSpelling) {
  const auto defaults = [](Text depth, Text count, Text version) {
    return read(plugin("integrator", "path", value("integer", depth, "5")) +
                    plugin("sensor", "perspective",
                           plugin("sampler", "independent", value("integer", count, "9")) +
                               plugin("film", "hdrfilm", plugin("rfilter", "tent"))),
                version)
        .defaults;
  };
  for (const auto& found : {defaults("maxDepth", "sampleCount", "0.5.0"),
                            defaults("max_depth", "sample_count", "3.0.0")}) {
    EXPECT_EQ(found.depth, 4);
    EXPECT_EQ(found.samples, 9);
    EXPECT_EQ(found.filter, scene::FilterKind::tent);
  }
  EXPECT_EQ(read(plugin("integrator", "direct")).defaults.depth, 1);
  EXPECT_FALSE(
      read(plugin("integrator", "path", value("integer", "max_depth", "-1"))).defaults.depth);
}

TEST(MitsubaSensor, TheFieldOfViewSpansItsAxis) {
  for (const auto& [axis, pixels] :
       {std::pair{"x", 400}, {"y", 300}, {"diagonal", 500}, {"smaller", 300}, {"larger", 400}}) {
    const std::string field = value("float", "fov", "90") + value("string", "fov_axis", axis);
    EXPECT_NEAR(camera_of("perspective", field).pixel_size(), 2.0 / pixels, 1e-12) << axis;
  }
  // 35 mm film has a diagonal of 43.27 mm.
  EXPECT_NEAR(500 * camera_of("perspective", value("string", "focal_length", "100mm")).pixel_size(),
              0.4327, 1e-4);
}

TEST(MitsubaSensor, LensesCropsAndOrthographicViews) {
  const scene::Camera lens = camera_of("thinlens", value("float", "aperture_radius", "0.25") +
                                                       value("float", "focus_distance", "7"));
  EXPECT_EQ(lens.aperture, 0.5);
  EXPECT_EQ(lens.focus_distance, 7);
  const scene::Camera corner =
      camera_of("perspective", value("float", "fov", "90"),
                value("integer", "crop_width", "200") + value("integer", "crop_height", "150"));
  EXPECT_EQ(corner.size, (ImageSize{200, 150}));
  EXPECT_TRUE(is_near(Vec3{corner.shift.x, corner.shift.y, 0}, {-0.5, 0.375, 0}));
  EXPECT_NEAR(400 * camera_of("orthographic", to_world("<scale value='3'/>")).pixel_size(), 6,
              1e-12);
}

TEST(MitsubaSensor, ItLooksAlongZWithXToTheLeft) {
  const std::string body =
      plugin("sensor", "perspective", value("float", "fov", "90")) +
      shape("sphere", "<point name='center' x='2' y='2' z='4'/>" + emitter("area"));
  const Image image = rendered(read(body), unbiased(16, 2)).image;
  EXPECT_GT(image.at(0, 0).rgb.g, 0);
  EXPECT_EQ(count_pixels(image, is_black), 3);
}

TEST(Mitsuba, WhatIsApproximatedIsNamedOnceWithItsLine) {
  const std::string rough = "\n" + shape("sphere", bsdf("phong"));
  const std::string text = messages(rough + rough + "\n" + shape("sdfgrid") + "\n" +
                                    shape("sphere", value("float", "radios", "2")));
  EXPECT_TRUE(mentions(text, "a.xml:2:"));
  EXPECT_TRUE(mentions(text, "\"phong\" is approximated by a GGX"));
  EXPECT_FALSE(mentions(text, "a.xml:3:"));
  EXPECT_TRUE(mentions(text, "a.xml:4:1: warning: the shape \"sdfgrid\" is left out"));
  EXPECT_TRUE(mentions(text, "'radios' of the shape \"sphere\" is left out"));
}

TEST(Mitsuba, FaultsAreRefusedWithTheirPlace) {
  write_text("mitsuba/loop.xml", "<include filename='loop.xml'/>");
  std::string deep, doubling = "<default name='a' value='xx'/>";
  for (int i = 0; i < 5000; ++i) deep = "<bsdf>" + std::move(deep) + "</bsdf>";
  for (std::string name = "a"; name.size() < 60; name += 'a')
    doubling += value("default", name + 'a', "$" + name + " $" + name);
  for (const auto& [body, cause] : std::vector<std::pair<std::string, std::string>>{
           {"<shape type='cube'>", "closing tag"},
           {"<shape/>", "needs the attribute 'type'"},
           {sky("$level"), "$level has no value"},
           {sky("1, 2"), "three numbers"},
           {sky("nan"), "finite number"},
           {shape("cube", "<ref id='x'/>"), "nothing has the id"},
           {"<bsdf id='x'/><bsdf id='x'/>", "already in use"},
           {shape("cube", plugin("bsdf", "twosided", "<ref id='x'/>", "id='x'")),
            "refers to itself"},
           {plugin("shape", "shapegroup", shape("instance", "<ref id='x'/>"), "id='x'") +
                shape("instance", "<ref id='x'/>"),
            "refers to itself"},
           {deep, "nested over 100 deep"},
           {doubling, "bytes long"},
           {"<include filename='a.xml'/>", "includes itself"},
           {"<include filename='loop.xml'/>", "includes itself"},
           {shape("obj", value("string", "filename", "absent.obj")), "cannot find"},
           {shape("ply"), "filename"},
           {shape("instance"), "shapegroup"},
           {shape("sphere", value("float", "radius", "-1")), "'radius' must be 0 or more"},
           {shape("sphere", value("string", "radius", "1")), "<float>"},
           {shape("cube", to_world("<scale z='0'/>")), "flattens"},
           {shape("cube", to_world("<matrix value='1 2 3'/>")), "16 numbers"},
           {shape("cube", bsdf("dielectric", value("string", "intIOR", "tea"))),
            "'intIOR' must be"},
           {shape("cube", bsdf("blendbsdf", bsdf("diffuse"))), "two <bsdf>"},
           {plugin("sensor", "perspective", value("float", "fov", "180")), "under 180"},
           {plugin("sensor", "perspective",
                   plugin("film", "hdrfilm", value("integer", "crop_width", "999"))),
            "within the film"}}) {
    const std::string text = messages(body);
    EXPECT_TRUE(text.starts_with("failed")) << cause;
    EXPECT_TRUE(mentions(text, ".xml:1:"));
    EXPECT_TRUE(mentions(text, cause));
  }
}

TEST(Mitsuba, PublishedScenesMatchTungsten) {
  const auto scenes = corpus("mitsuba");
  if (!scenes) GTEST_SKIP() << "LANCER_CORPUS is not set";
  EXPECT_LT(error_against_tungsten(*scenes / "staircase2/scene.xml", {64, 64}, {}), 0.1);
  EXPECT_LT(error_against_tungsten(*scenes / "living-room/scene.xml", {128, 72}, {}), 0.1);
  // Tungsten took two bounces fewer than the file asks for.
  EXPECT_LT(error_against_tungsten(*scenes / "volumetric-caustic/scene.xml", {64, 64}, 4), 0.1);
}

}  // namespace
}  // namespace lancer::test::xml
