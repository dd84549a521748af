#include "formats/load.h"
#include "support/pictures.h"

namespace lancer::test {
namespace {

std::string faults(Text body) { return diagnostics_of(tag("Scene", "", body)); }

Image picture_of_file(Text text) {
  Diagnostics diagnostics;
  return rendered(load_scene(write_text("saved.scn", text), diagnostics), sized(24, 18)).image;
}

std::string replaced(std::string text, Text from, Text to) {
  for (size_t i = text.find(from); i != std::string::npos; i = text.find(from, i + to.size()))
    text.replace(i, from.size(), to);
  return text;
}

TEST(Scn, FilesAsPeopleSaveThemGiveTheCleanPicture) {
  const std::string declaration = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
  const std::string body =
      "<Scene blue=\"0.5\">\n<Sphere radius=\"0.5\"/>\n<Box height=\"0.2\"/>\n</Scene>\n";
  std::string utf16 = "\xff\xfe";
  for (const char c : body) utf16 += {c, '\0'};
  const Image clean = picture_of_file(declaration + body);
  for (const std::string& variant :
       {replaced(declaration + body, "\n", "\r\n"),
        replaced(declaration + body, "/>\n", "/>\xe0\n"), declaration + declaration + body,
        "\n" + declaration + body, "\xef\xbb\xbf" + declaration + body, utf16,
        "<?xml version='1.0' encoding='ISO-8859-1'?><!-- \xe9 -->" + body,
        replaced(body, "0.", "0,"), replaced(body, "\"0.5\"", "' +5e-1 '"),
        replaced(replaced(body, "Sphere radius", "SPHERE Radius"), "Scene", "scene")}) {
    EXPECT_EQ(differing(picture_of_file(variant), clean, 0), 0) << variant;
    EXPECT_EQ(diagnostics_of(variant), "");
  }
}

TEST(Scn, AnErrorHasItsPlaceAndACaret) {
  EXPECT_TRUE(
      mentions(diagnostics_of("<Scene>\n  <Sphere radius=\"abc\"/>\n</Scene>"),
               "scene.scn:2:19: error: 'radius' must be a finite number, such as 0.5, not \"abc\"\n"
               "  <Sphere radius=\"abc\"/>\n                  ^\n"));
}

TEST(Scn, APatternLiesOnWhiteInTheSpaceOfItsObject) {
  const std::string checker =
      tag("Texture", "type='checker' scale='0.5'", rgb("First", red) + rgb("Second", blue));
  const std::string body = ambient() + box({4, 4, 0.5}, {0.5, 0, 0}, tag("Material", "", checker));
  EXPECT_TRUE(is_near(seen(body, {0.75, 0.25, 5}, {0.75, 0.25, 0}), red, 0.01));
  EXPECT_TRUE(is_near(seen(body, {1.25, 0.25, 5}, {1.25, 0.25, 0}), blue, 0.01));
}

TEST(Scn, MaterialsAreOnlySharedIfTheirLayersAgree) {
  const auto coated = [](Text value) {
    return "<Box><Material><Surface><Clearcoat " + value + "/></Surface></Material></Box>";
  };
  const scene::Description scene = load(coated("") + coated("value='1'") + coated("value='0.5'"));
  ASSERT_EQ(scene.materials.size(), 3);
  EXPECT_EQ(scene.materials[{1}].layers->clearcoat, 1);
  EXPECT_EQ(scene.materials[{2}].layers->clearcoat, 0.5);
}

TEST(Scn, NoBadValueIsSilent) {
  for (const auto& [element, message] : std::vector<std::pair<std::string, std::string>>{
           {"<Sphere radius=''/>", "finite number"},
           {"<Sphere radius='nan'/>", "finite number"},
           {"<Sphere radius='1e999'/>", "finite number"},
           {"<Sphere radius='1.5cm'/>", "finite number"},
           {"<Sphere radius='-1'/>", "between 0 and"},
           {"<Sphere radius='1' Radius='2'/>", "given twice"},
           {"<Camera fieldOfView='45'/>", "write \"45deg\""},
           {"<SpotLight cutoff='30'><Direction z='1'/></SpotLight>", "write \"30deg\""},
           {"<Camera sampling='1.5'/>", "whole number"},
           {"<Camera xResolution='60000' yResolution='60000'/>", "not a possible image size"},
           {"<Camera aperture='1'/>", "focusDistance"},
           {"<Camera><LookAt/></Camera>", "same point"},
           {"<DirectionalLight><Direction/></DirectionalLight>", "no direction"},
           {"<DirectionalLight/>", "needs a Direction"},
           {"<Box><Frame><orientation/></Frame></Box>", "quaternion is zero"},
           {"<Box><Frame><scale y='0'/></Frame></Box>", "scale of 0"},
           {"<Fog type='thick'/>", "one of linear, exp, exp2"},
           {"<Fog type='linear' start='2' end='2'/>", "further than its start"},
           {"<Triangle><A/><B x='1'/></Triangle>", "corner <C"},
           {"<Maillage><Vertex/><Triangle A='0' B='0' C='3'/></Maillage>", "no vertex 3"},
           {"<Define name='ball'><Box/></Define><Use name='bal'/>", "the nearest is 'ball'"},
           {"<Box><Material><Texture file='lost.png'/></Material></Box>",
            scratch("lost.png").string()},
           {"<Mesh file='lost.obj'/>", (std::filesystem::current_path() / "lost.obj").string()},
           {"<Sphere>", "does not match"}}) {
    EXPECT_TRUE(mentions(faults(element), message));
    EXPECT_TRUE(mentions(faults(element), "failed: "));
  }
}

TEST(Scn, SeveralErrorsAreReportedAtOnce) {
  EXPECT_TRUE(
      mentions(faults("<Sphere radius='a'/><Box width='b'/><Torus radius='c'/>"), "has 3 errors"));
}

TEST(Scn, WhatIsNotOneSceneSaysSo) {
  EXPECT_TRUE(mentions(diagnostics_of(""), "empty"));
  EXPECT_TRUE(mentions(diagnostics_of("sphere 0 0 0 1"), "another program's"));
  EXPECT_TRUE(mentions(diagnostics_of("<scenario/>"), "another program's"));
  EXPECT_TRUE(mentions(diagnostics_of("<Scene/><Scene/>"), "after the end"));
  for (const char* cut :
       {"<Scene><Box/>", "<Scene><Box/>\n", "<Scene><Box wid", "<Scene><Box width='1"}) {
    EXPECT_TRUE(mentions(diagnostics_of(cut), "cut short"));
  }
}

TEST(Scn, UnknownNamesWarnOnceWithTheNearest) {
  const std::string text = faults("<Sphear/>\n<Sphear/><Box widht='2'/><Box widht='3'/>");
  EXPECT_TRUE(mentions(text,
                       ":1:9: warning: unknown element 'Sphear' in Scene is skipped; the nearest "
                       "known name here is 'Sphere'"));
  EXPECT_TRUE(mentions(text, "'widht' of Box is skipped; the nearest known name here is 'width'"));
  EXPECT_EQ(std::ranges::count(text, '^'), 2);
}

TEST(Scn, AFrameScalesThenTurnsThenMoves) {
  const std::string frame = at({0, 0, 1}, "<scale x='4'/><orientation q2='1' q3='1'/>");
  EXPECT_NEAR(distance_seen(tag("Box", "", frame), {0, -5, 1}, {0, 0, 1}), 3, 1e-6);
}

TEST(Scn, MaterialsAreInheritedWhateverTheOrder) {
  const auto diffuse = [](Text body) {
    return seen(body, {0, 0, 5}, {}, {.shading = Shading::flat});
  };
  EXPECT_EQ(diffuse("<Box/>"), grey(0.8F));
  EXPECT_EQ(diffuse(node(node("<Box/>") + matte(red))), red);
  EXPECT_EQ(diffuse(node(matte(red) + node("<Box/>" + matte(green)))), green);
  EXPECT_EQ(diffuse(node(matte(red) + tag("Box", "", "<Material/>"))), black);
  const std::string paint = tag("Define", "name='Paint'", matte(blue));
  const std::string shape = "<Define name='shape'><Box/></Define>";
  for (const char* user :
       {"<Box><Use name='paint'/></Box>", "<Difference><Use name='paint'/><Box/></Difference>",
        "<Use name='shape'><Use name='paint'/></Use>"}) {
    EXPECT_EQ(diffuse(paint + shape + user), blue) << user;
    EXPECT_EQ(diffuse(user + paint + shape), blue) << user;
  }
}

TEST(Scn, UsePlacesWithoutACopyAndDefineAlonePlacesNothing) {
  const std::string body = tag("Define", "name='cube'", cube_mesh()) +
                           tag("Use", "name='cube'", at({3, 0, 0})) +
                           tag("Use", "name='cube'", at({6, 0, 1}));
  EXPECT_EQ(load(body).meshes.size(), 1);
  EXPECT_EQ(distance_seen(body, {0, 0, 5}, {}), 0);
  EXPECT_NEAR(distance_seen(body, {3, 0, 5}, {3, 0, 0}), 4.5, 1e-6);
  EXPECT_NEAR(distance_seen(body, {6, 0, 5}, {6, 0, 0}), 3.5, 1e-6);
}

TEST(Scn, KeyFramesAreKeptAndTimeZeroIsTheFrame) {
  const std::string body =
      "<Box><KeyFrame time='25'><TranslationKeyFrame z='1'/><RotationKeyFrame x='1' "
      "angle='90deg'/></KeyFrame></Box>";
  const scene::KeyFrame key = load(body).objects[{1}].keys.at(0);
  EXPECT_EQ(key.offset, (Vec3{0, 0, 1}));
  EXPECT_DOUBLE_EQ(key.angle, pi / 2);
  EXPECT_NEAR(distance_seen(body, {0, 0, 5}, {}), 4.5, 1e-6);
}

TEST(Scn, NestingPastTheLimitIsRefused) {
  std::string text = "<Scene>";
  for (int i = 0; i < 100'001; ++i) text += "<Node>";
  for (int i = 0; i < 100'001; ++i) text += "</Node>";
  EXPECT_TRUE(mentions(diagnostics_of(text + "</Scene>"), "nested more than 100000 deep"));
}

}  // namespace
}  // namespace lancer::test
