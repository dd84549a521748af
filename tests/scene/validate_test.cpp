#include <fmt/format.h>

#include "support/pictures.h"

namespace lancer::test {
namespace {

std::string faults(Text body) { return diagnostics_of(tag("Scene", "", body)); }

TEST(Validate, AnOpenOperandIsNamed) {
  const std::string triangle = tag("Triangle", "name='sail'", "<A/><B x='1'/><C y='1'/>");
  EXPECT_TRUE(mentions(faults(subtract("<Box/>\n" + node(triangle))),
                       ":2:8: error: the Triangle 'sail' is an open surface"));
  EXPECT_TRUE(mentions(faults(unite("<Plane width='2'/>")), "this Plane is an open surface"));
  write_text("tent.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 4\nf 2 3 4\nf 3 1 4\n");
  EXPECT_TRUE(mentions(faults(intersect("<Box/><Mesh file='tent.obj'/>")),
                       "the Mesh 'tent.obj' is an open surface"));
}

TEST(Validate, FaultsInLooksAreNamed) {
  std::string deep = "<Texture type='noise'/>";
  std::string wide = deep;
  std::string mix = "<Material/>";
  for (int level = 0; level < 8; ++level) {
    deep = tag("Texture", "type='mix'", tag("First", "", deep));
    mix = tag("Material", "", tag("Mix", "", mix + "<Material/>"));
    if (level < 5)
      wide = tag("Texture", "type='mix'",
                 tag("First", "", wide) + tag("Second", "", wide) + tag("Amount", "", wide));
  }
  for (const auto& [inside, message] : std::vector<std::pair<std::string, std::string>>{
           {"<Surface><Clearcoat value='2'/></Surface>", "'value' must be from 0 to 1"},
           {"<Medium asymmetry='1'/>", "'asymmetry' must be from -0.999 to 0.999"},
           {"<Medium/><Surface/>", "add a TransparentColor"},
           {"<Medium><Texture type='noise' space='uv'/></Medium>", "use object or world space"},
           {"<Medium><Texture type='grid' file='none.vol'/></Medium>", "none.vol"},
           {"<Texture type='oak'/>", "one of image, checker, noise, cells, wood"},
           {"<Texture type='ramp'/>", "at least one Stop"},
           {"<Mix><Material/></Mix>", "needs two Material"},
           {"<Mix><Material/><Material><Medium/></Material></Mix>", "a part with no surface"},
           {"<BackMaterial><Medium/></BackMaterial>", "has no back"},
           {tag("Mix", "", mix + mix), "materials are nested more than 8 deep"},
           {deep, "textures are nested more than 8 deep"},
           {wide, "more than 256 parts"}}) {
    EXPECT_TRUE(mentions(faults(tag("Box", "", tag("Material", "", inside))), message));
  }
  EXPECT_TRUE(mentions(faults("<Disk><Material><Medium/></Material></Disk>"),
                       "this Disk is an open surface, and a medium needs a solid"));
  EXPECT_TRUE(mentions(faults(node("<Medium/><Box/>")), "a Medium goes in a Material"));
}

TEST(Validate, ACycleIsAnError) {
  EXPECT_TRUE(mentions(faults("<Define name='a'><Use name='b'/></Define><Define name='b'><Use "
                              "name='a'/></Define><Use name='a'/>"),
                       "'a' contains a Use of itself"));
}

TEST(Validate, ExplosiveInstancingIsRefusedWithoutExpandingIt) {
  std::string body = "<Define name='0'><Sphere/></Define>";
  for (int i = 1; i <= 200; ++i)
    body += fmt::format("<Define name='{0}'><Use name='{1}'/><Use name='{1}'/></Define>", i, i - 1);
  EXPECT_TRUE(mentions(faults(body + "<Use name='200'/>"), "more than 50000000 objects"));
}

TEST(Validate, FramesThatMultiplyOutOfRangeAreAnError) {
  const std::string huge = at({}, xyz("scale", splat(1e10)));
  EXPECT_TRUE(
      mentions(faults(node(huge + tag("Sphere", "", huge))), "scale or move it by more than"));
}

}  // namespace
}  // namespace lancer::test
