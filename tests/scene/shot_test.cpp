#include "formats/save.h"
#include "formats/shot/style.h"
#include "live/document.h"
#include "live/navigation.h"
#include "live/shot_of_view.h"
#include "scene/extent.h"
#include "support/designs.h"
#include "support/models.h"

namespace lancer::test {
namespace {

namespace fs = std::filesystem;
using scene::Description;
using scene::Shot;

/// A red block with a hole that a blue cutter made, and a blue block 10 to its right.
fs::path two_blocks(double height = 2, Text name = "blocks.csg") {
  return write_text(
      name,
      block("difference()", block("color([1, 0, 0, 1])", cube({4, 4, height})) +
                                block("color([0, 0, 1, 1])", moved({2, 2, -1}, cylinder(1, 99)))) +
          block("color([0, 0, 1, 1])", moved({10, 0, 0}, cube({4, 4, height}))));
}

/// One definition, placed under two names.
fs::path two_balls() {
  return write_text("balls.scn",
                    tag("Scene", "",
                        tag("Define", "name='ball'", sphere(1, {}, matte(red))) + ambient() +
                            tag("Node", "name='Left ball'", "<Use name='ball'/>") +
                            tag("Node", "name='right [2]'", at({4, 0, 0}) + "<Use name='ball'/>")));
}

LoadedScene opened(const fs::path& path, const LoadOptions& options = {}) {
  Diagnostics diagnostics;
  return load_with_source(path, diagnostics, options);
}

scene::View view_of(const Description& scene) { return job::Renderer(scene, {}).setup().view; }

TEST(Shot, AnOrbitLooksFromThatSideOfEitherUp) {
  const LoadOptions options{.shot = {.framing = {.orbit = scene::Orbit{radians(90), radians(30)}}}};
  const double level = std::sqrt(0.75);
  EXPECT_TRUE(
      is_near(view_of(load_file(two_blocks(), options)).world_from_camera.z, {level, 0, 0.5}));
  EXPECT_TRUE(
      is_near(view_of(load_file(write_text("a.obj", cube_obj()), options)).world_from_camera.z,
              {level, 0.5, 0}));
}

TEST(Shot, ZoomMagnifiesAboutTheMiddle) {
  for (const bool is_orthographic : {false, true}) {
    const auto offset = [&](double zoom) {
      const scene::View view = view_of(load_file(
          two_blocks(), {.shot = {.framing = {.zoom = zoom, .is_orthographic = is_orthographic}}}));
      return live::Projection(view).pixel({}) - Vec2{640, 480};
    };
    EXPECT_NEAR(offset(2.5).x, 2.5 * offset(1).x, 1e-6);
    EXPECT_NEAR(offset(2.5).y, 2.5 * offset(1).y, 1e-6);
  }
}

TEST(Shot, RaysThroughTheWholeLensMeetAtTheFocusInEveryFrameOfATurn) {
  const Vec3 focus{14, 0, 2};
  const Description model = load_file(two_blocks(), {.shot = {.focus = focus}});
  for (const double frame : {0, 1}) {
    const job::Renderer renderer(model, {.frame = frame, .turntable = 3});
    const Vec2 pixel = live::Projection(renderer.setup().view).pixel(focus);
    const Ray middle = camera_ray(renderer.setup().scene().camera, pixel, {0.5, 0.5});
    const Ray edge = camera_ray(renderer.setup().scene().camera, pixel, {0.9, 0.1});
    EXPECT_GT(length(edge.origin - middle.origin), 0.1);
    EXPECT_NEAR(length(cross(focus - edge.origin, edge.direction)), 0, 1e-6);
  }
}

TEST(Shot, HidingAColourLeavesTheHolesThatItCut) {
  const Design rest(two_blocks(), {.shot = {.hidden = {parse_part("blue")}}});
  EXPECT_NEAR(rest.height_at(0.5, 0.5), 2, 1e-4);
  EXPECT_EQ(rest.height_at(2, 2), 100);
  EXPECT_EQ(rest.height_at(12, 2), 100);
  EXPECT_EQ(Design(two_blocks(), {.shot = {.hidden = {parse_part("#f00")}}}).height_at(2, 2), 100);
  EXPECT_TRUE(mentions(
      complaints_about(two_blocks(), {.shot = {.hidden = {parse_part("red"), parse_part("blue")}}}),
      "every part is hidden"));
}

TEST(Shot, ANameChoosesOnePlaceOfASharedObjectAndWinsOverAColour) {
  for (const char* name : {"RIGHT [2]", "r*"}) {
    const Description scene = load_file(
        two_balls(), {.shot = {.restylings = {parse_restyling(name + std::string("=lime")),
                                              parse_restyling("red=blue")}}});
    EXPECT_TRUE(is_near(seen_in(scene, {0, 0, 9}, {}, {}), blue));
    EXPECT_TRUE(is_near(seen_in(scene, {4, 0, 9}, {4, 0, 0}, {}), green));
  }
  EXPECT_TRUE(mentions(complaints_about(two_balls(), {.shot = {.hidden = {{"lid"}}}}),
                       "no part is called 'lid'; there are ball, Left ball, right [2]"));
}

TEST(Shot, ExplodingMovesWholePartsFromTheMiddle) {
  // Their middles are 5 from that of the whole.
  const Design apart(two_blocks(), {.shot = {.explode = 1}});
  EXPECT_NEAR(apart.height_at(-4.9, 2), 2, 1e-4);
  EXPECT_EQ(apart.height_at(-3, 2), 100);
  EXPECT_EQ(apart.height_at(-0.9, 2), 100);
  EXPECT_NEAR(apart.height_at(18.9, 2), 2, 1e-4);
  EXPECT_TRUE(mentions(complaints_about(write_text("a.obj", cube_obj()), {.shot = {.explode = 1}}),
                       "all one part"));
}

TEST(Shot, StylesAreReadInAnyOrderAndWrittenBack) {
  for (const char* text : {"printed:0.3:#ff0000", "Red : Printed : 0,3 mm"})
    EXPECT_EQ(style_text(parse_style(text)), "printed:0.3:#ff0000");
  for (const char* text : {"", "metal:", "metal:0.3", "printed:0", "oak:pine", "=red"})
    EXPECT_THROW(parse_restyling(text), Error) << text;
}

TEST(Shot, LayerLinesRepeatAtTheirHeightFromTheBed) {
  const Description model =
      load_file(two_blocks(), {.shot = {.restylings = {parse_style("printed:0.25")}}});
  const auto lean = [&](double z) {
    return 2 * seen_in(model, {1, -1, z}, {1, 0, z}, {.shading = Shading::normals}).b - 1;
  };
  for (const double bottom : {0.0, 0.25, 1.5}) {
    EXPECT_LT(lean(bottom + 0.0625), -0.3);
    EXPECT_NEAR(lean(bottom + 0.125), 0, 0.03);
    EXPECT_GT(lean(bottom + 0.1875), 0.3);
  }
}

Shot full_shot() {
  return {.framing = {.orbit = scene::Orbit{radians(40), radians(20)},
                      .shift = {0.02, 0, 0.1},
                      .zoom = 1.25},
          .focus = Vec3{1, 0, 2},
          .lighting = scene::LightRig::daylight,
          .light_angle = radians(30),
          .backdrop = parse_color("teal"),
          .exposure = 0.5,
          .explode = 0.25,
          .restylings = {parse_restyling("red=walnut"), parse_restyling("printed:0.5")}};
}

int64_t pixels_unlike(const Description& a, const Description& b) {
  return differing(picture_of(a, unbiased(4, 24)), picture_of(b, unbiased(4, 24)));
}

TEST(ShotFile, RefersToItsModelAndFollowsItsRevisions) {
  const LoadedScene original = opened(two_blocks(), {.shot = full_shot()});
  const fs::path file = write_text("shots/a.scn", "");
  const std::string text = save_scene(original, original.description, file);
  EXPECT_TRUE(mentions(text, "file=\"../blocks.csg\""));
  EXPECT_LT(text.size(), 1000);
  EXPECT_EQ(pixels_unlike(load_file(file), original.description), 0);
  EXPECT_EQ(load_file(file).shot.exposure, 0.5);

  const Description revised = load_file(two_blocks(7), {.shot = full_shot()});
  EXPECT_GT(pixels_unlike(revised, original.description), 50);
  EXPECT_EQ(pixels_unlike(load_file(file), revised), 0);
  fs::rename(scratch("blocks.csg"), scratch("other.csg"));
  EXPECT_EQ(pixels_unlike(load_file(scratch("other.csg"), {.shot_file = file}), revised), 0);
  EXPECT_TRUE(mentions(complaints_about(file), "blocks.csg"));
}

TEST(ShotFile, APartThatAnotherModelLacksIsOnlyAWarningAndOptionsWin) {
  const fs::path file = write_text(
      "a.scn", "<Scene><Shot zoom='2' lighting='soft'><Hide part='lid'/></Shot></Scene>");
  const LoadOptions options{.shot_file = file, .shot = {.framing = {.zoom = 3}}};
  EXPECT_TRUE(
      mentions(complaints_about(two_blocks(), options), "warning: no part is called 'lid'"));
  const Shot shot = opened(two_blocks(), options).description.shot;
  EXPECT_EQ(shot.framing.zoom, 3);
  EXPECT_EQ(shot.lighting, scene::LightRig::soft);
}

TEST(ShotFile, FaultsAreNamed) {
  two_blocks();
  for (const auto& [inside, complaint] :
       {std::pair{"<Shot/>", "names no model"},
        {"<Shot file='a.scn'/>", "a Shot is of a .scad"},
        {"<Shot file='blocks.csg'/><Sphere/>", "holds nothing else"},
        {"<Shot file='blocks.csg' backdrop='tael'/>", "expected a colour"},
        {"<Shot file='blocks.csg'><Finish/></Shot>", "needs a style or a Material"}})
    EXPECT_TRUE(
        mentions(complaints_about(write_text("a.scn", tag("Scene", "", inside))), complaint));
  EXPECT_TRUE(
      mentions(complaints_about(two_blocks(), {.shot_file = two_balls()}), "holds no Shot"));
}

TEST(ShotFile, KeepsAnEditedMaterialButAMovedPartIsWrittenOutWhole) {
  live::Document document(opened(two_blocks(), {.shot = full_shot()}));
  document.edit("Polish", [](Description& scene) { scene.materials[{1}].roughness = 0.05F; });
  document.edit_shot("Explode", [](Shot& shot) { shot.explode = 0.5; });
  EXPECT_EQ(document.description().materials[{1}].roughness, 0.05F);
  document.save_as(scratch("a.scn"));
  EXPECT_TRUE(mentions(read_text(scratch("a.scn")), "<Shot"));
  EXPECT_EQ(pixels_unlike(load_file(scratch("a.scn")), document.description()), 0);

  document.edit("Move",
                [](Description& scene) { scene.objects[{3}].parent_from_object.origin.z += 1; });
  EXPECT_THROW(document.edit_shot("Explode", [](Shot& shot) { shot.explode = 2; }), Error);
  document.save_as(scratch("b.scn"));
  EXPECT_FALSE(mentions(read_text(scratch("b.scn")), "<Shot"));
  EXPECT_EQ(pixels_unlike(load_file(scratch("b.scn")), document.description()), 0);
}

TEST(ShotFile, AViewThatWasFlownToIsKeptWithItsLight) {
  for (const bool is_orthographic : {false, true}) {
    Description model =
        load_file(two_blocks(), {.shot = {.framing = {.is_orthographic = is_orthographic}}});
    const scene::View own = view_of(model);
    scene::View flown =
        live::zoomed(live::panned(live::orbited(own, 1.1, 0.2), {90, -40}), 0.7, {300, 200});
    flown.camera.size = {24, 18};
    Options options = unbiased(4);
    options.view.size = {};
    options.roaming_view = flown;
    const Image seen = picture_of(model, options);
    model.shot = live::shot_of_view(model, flown, own);
    options.roaming_view.reset();
    options.view.size = flown.camera.size;
    EXPECT_LE(differing(picture_of(model, options), seen, 2), 2);
  }
}

}  // namespace
}  // namespace lancer::test
