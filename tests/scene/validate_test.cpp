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
