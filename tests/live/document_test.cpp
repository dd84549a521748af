#include "live/document.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "job/scene_cache.h"
#include "live/material_binding.h"
#include "live/navigation.h"
#include "math/placement.h"
#include "support/pictures.h"

namespace lancer::test {
namespace {

namespace fs = std::filesystem;
using scene::Description;

live::Document open_file(const fs::path& path) {
  Diagnostics diagnostics;
  return live::Document(load_with_source(path, diagnostics));
}

live::Document open_text(Text text) { return open_file(write_text("document/scene.scn", text)); }

Image picture_of(const Description& scene) { return rendered(scene, sized(64, 48)).image; }

live::ObjectPath path_named(const Description& scene, Text name) {
  const auto found = std::ranges::find(scene.objects, name, &scene::Object::name);
  return live::path_to(scene, {static_cast<uint32_t>(found - scene.objects.begin())}, {});
}

/// Returns the text that was saved.
std::string expect_saved_alike(live::Document& document) {
  const fs::path target = scratch("document/other folder/copy.scn");
  document.save_as(target);
  EXPECT_EQ(differing(picture_of(open_file(target).description()),
                      picture_of(document.description()), 0.01),
            0)
      << read_text(target);
  return read_text(target);
}

void edit_everything(Description& scene) {
  for (uint32_t i = 1; i < scene.materials.size(); ++i) {
    scene.materials[{i}].diffuse.g = 0.1F * static_cast<float>(i % 10);
    scene.materials[{i}].specular.r += 0.25F;
    scene.materials[{i}].exponent = 7;
  }
  for (uint32_t i = 0; i < scene.lights.size(); ++i) {
    scene::Light& light = scene.lights[{i}];
    light.color.b *= 0.5F;
    if (light.has_position()) light.position.z += 0.2;
    if (light.has_direction()) light.direction.x += 0.1;
  }
  for (uint32_t i = 1; i < scene.objects.size(); ++i) {
    Affine& frame = scene.objects[{i}].parent_from_object;
    frame = translation({0.01, 0.02, 0.003 * (i % 5)}) * frame * rotation({1, 2, 3}, 0.02);
  }
  scene.fog = {FogKind::exp2, {0.2F, 0.3F, 0.4F}, 0, 1, 0.03};
  scene.background = blue;
  scene.light_model.local_viewer = false;
}

TEST(Saving, AnUneditedFileKeepsItsText) {
  const std::string text =
      "<?xml version=\"1.0\"?>\r\n<!-- é -->\r\n<scene>\r\n\t<SPHERE Radius=\"1,5\" "
      "mass=\"2\"/>\r\n"
      "\t<Other a=\"&lt;\">text</Other>\r\n</scene>\r\n";
  live::Document document = open_text(text);
  EXPECT_EQ(expect_saved_alike(document), text);
}

TEST(Saving, EveryKindOfEditRendersTheSameFromAnotherFolder) {
  write_bytes_image("document/skin.png", 2, 1, 3, {255, 0, 0, 0, 255, 255});
  live::Document document = open_text(
      "<?xml version='1.0' encoding='ISO-8859-1'?>" +
      tag("Scene", "",
          "<Plane size='3' name='caf\xe9'/><BackgroundColor red='1'/><Fog type='linear' val1='1' "
          "val2='30'/>" +
              tag("Define", "name='skin'", matte(white, "<Texture file='skin.png'/><Sheen/>")) +
              sphere(0.5, {1, 1, 0.5}, "<Use name='skin'/>") +
              sphere(0.5, {2, 1, 0.5}, matte(red)) + sphere(0.5, {3, 1, 0.5}, matte(red)) +
              camera({2, -4, 3}, {2, 1, 0}) +
              node(at({0, 0, 1}, turn({0, 0, 1}, 20)) + lamp({0, -2, 4})) +
              sun({1, 1, -1}, grey(0.3F))));
  document.edit("Edit", edit_everything);
  const std::string text = expect_saved_alike(document);
  EXPECT_TRUE(mentions(text, "café"));
  EXPECT_TRUE(mentions(text, "<Sheen/>"));
  EXPECT_TRUE(mentions(text, R"(file="../skin.png")"));

  document.edit("Copy", [](Description& scene) {
    const live::ObjectPath wearer = live::path_to(scene, {3}, {});
    scene.materials[live::give_own_material(scene, wearer)].diffuse = blue;
  });
  EXPECT_FALSE(mentions(expect_saved_alike(document), "<Use"));
}

TEST(Saving, TheLabsScenesSurviveEditing) {
  const auto folder = corpus("lab");
  if (!folder) GTEST_SKIP() << "LANCER_CORPUS is not set";
  for (const auto& entry : fs::directory_iterator(*folder)) {
    if (entry.path().extension() != ".scn") continue;
    SCOPED_TRACE(entry.path());
    live::Document document = open_file(entry.path());
    document.edit("Edit", edit_everything);
    expect_saved_alike(document);
  }
}

TEST(Saving, AFailureLeavesTheEditsUnsaved) {
  live::Document document = open_text("<Scene><Sphere/></Scene>");
  document.edit("Edit", edit_everything);
  EXPECT_THROW(document.save_as(scratch("document") / "absent/copy.scn"), Error);
  EXPECT_THROW(document.save_as(scratch("document/picture.png")), Error);
  EXPECT_TRUE(document.has_unsaved_edits());
}

TEST(MaterialBinding, OnlyNamedAndInheritedMaterialsAreShared) {
  const live::Document document = open_text(tag(
      "Scene", "",
      tag("Define", "name='gold'", matte(red)) + "<Sphere name='a'><Use name='gold'/></Sphere>" +
          "<Sphere><Use name='gold'/></Sphere><Box name='bare'/><Box/>" +
          tag("Node", "name='group'", matte(blue) + "<Box name='inner'/>")));
  const Description& scene = document.description();
  EXPECT_EQ(live::material_binding(scene, path_named(scene, "a")).owner_count, 2);
  EXPECT_EQ(live::material_binding(scene, path_named(scene, "bare")).owner_count, 1);
  EXPECT_EQ(live::material_binding(scene, path_named(scene, "inner")).owner,
            path_named(scene, "group").back());
}

TEST(Selection, PicksTheInstanceThatIsHit) {
  const Description scene =
      load(tag("Define", "name='ball'", sphere(1, {})) + tag("Use", "name='ball'", at({-3, 0, 0})) +
           tag("Use", "name='ball'", at({3, 0, 0})));
  const job::Renderer renderer(scene, {});
  for (const double x : {-3.0, 3.0}) {
    const live::ObjectPath path = live::pick(renderer.setup(), scene, {{x, -9, 0}, {0, 1, 0}});
    EXPECT_TRUE(is_near(live::bounds_of(scene, path).center(), {x, 0, 0}));
  }
  EXPECT_TRUE(live::pick(renderer.setup(), scene, {{0, -9, 0}, {0, 1, 0}}).empty());
}

TEST(SceneCache, KeepsGeometryUntilItWouldBeWrong) {
  Description scene = load(unite(matte(red) + sphere(1, {}) + sphere(1, {1, 0, 0})) + floor_at(-1) +
                           lamp({0, -4, 4}) + ambient(grey(0.3F)) + camera({0, -6, 2}, {}));
  Options options = sized(48, 36);
  job::SceneCache cache;
  auto last = cache.renderer_for(scene, options);
  const auto rebuilds = [&] {
    const auto before = std::exchange(last, cache.renderer_for(scene, options));
    EXPECT_EQ(differing(rendered(*last).image, rendered(scene, options).image), 0);
    return &last->setup().accelerator() != &before->setup().accelerator();
  };
  scene.materials[{1}].diffuse = green;
  EXPECT_FALSE(rebuilds());
  scene.lights[{0}].position.x = 3;
  EXPECT_FALSE(rebuilds());
  options.roaming_view = live::orbited(last->setup().view, 1, 0);
  EXPECT_FALSE(rebuilds());
  options.roaming_view->world_from_camera = look_at({-0.5, 0, 0}, {1, 0, 0}, {0, 0, 1});
  EXPECT_TRUE(rebuilds()) << "from inside, a union must be one solid";
  scene.materials[{1}].transparent = white;
  EXPECT_TRUE(rebuilds());
}

RC_GTEST_PROP(Placement, TakesAnyMapApartAndBack, ()) {
  const auto vector = [] {
    const auto part = [] { return *rc::gen::resize(100, rc::gen::inRange(-2, 3)) / 2.0; };
    return Vec3{part(), part(), part()};
  };
  const Affine map{vector(), vector(), vector(), vector()};
  RC_PRE(determinant(map) != 0);
  const Placement placement = decompose(map);
  const auto [v, w] = quaternion_of(placement.turn);
  const Vec3 point{0.3, -0.7, 1.9};
  RC_ASSERT(length(placement.map().point(point) - map.point(point)) < 1e-12);
  for (const Affine& turn :
       {quaternion_rotation(v, w), euler_rotation(euler_angles(placement.turn))})
    RC_ASSERT(length(turn.point(point) - placement.turn.point(point)) < 1e-12);
}

}  // namespace
}  // namespace lancer::test
