// Past a limit, the program refuses before it has taken the time or the memory.

#include "cli/shell.h"
#include "support/samples.h"

namespace lancer::test {
namespace {

class Limits : public Cli {
 protected:
  /// The cap is on the processor's seconds, which a busy machine does not add to.
  static void expect_refusal(Text name, Text content, Text cause, Text options = "") {
    write_text("cli/" + name, content);
    const Outcome outcome = run(fmt::format(
        "ulimit -t 1; ulimit -d 700000; lancer render {} --threads 1 {}", name, options));
    EXPECT_EQ(outcome.code, 1) << cause;
    EXPECT_TRUE(mentions(outcome.errors, cause));
  }
};

/// `form` is given i and i + 1, for each i from `first`.
std::string repeated(Text form, int count, int first = 0) {
  std::string text;
  for (int i = first; i < first + count; ++i) text += fmt::format(fmt::runtime(form), i, i + 1);
  return text;
}

/// 2 to the power of `levels` copies.
std::string doubled(Text element, int levels, Text around = "") {
  return fmt::format(
      "<Scene>{}<Define name='0'>{}</Define>{}<Use name='{}'/></Scene>", around, element,
      repeated("<Define name='{1}'><Use name='{0}'/><Use name='{0}'/></Define>", levels), levels);
}

std::string gltf_of(Text nodes) {
  return replaced(sample("tetrahedron.gltf"), R"("nodes": [{)", R"("nodes": [)" + nodes + "{");
}

TEST_F(Limits, Nesting) {
  expect_refusal(
      "a.scn", "<Scene>" + repeated("<Node>", 100'001) + repeated("</Node>", 100'001) + "</Scene>",
      "more than 100000 deep");
  expect_refusal("a.csg", repeated("group() {{", 100'001), "over 100000 deep");
  expect_refusal("a.csg", "cube(size = " + repeated("[", 100'000), "over 100 deep");
  expect_refusal("a.csg", repeated("hull() ", 2000) + "cube();", "1000");
  expect_refusal("a.pbrt", "WorldBegin " + repeated("AttributeBegin ", 100'001),
                 "over 100000 deep");
  expect_refusal("a.gltf", repeated("[", 100'000), "ends before it is closed");
  expect_refusal("a.gltf", gltf_of(repeated(R"({{"children": [{1}]}},)", 20'000)),
                 "more than 1000 levels");
}

TEST_F(Limits, Instances) {
  expect_refusal("a.scn", doubled("<Sphere/>", 60), "once each Use is expanded");
  expect_refusal("a.scn", doubled("", 60), "more than 50000000 objects");
  expect_refusal("a.scn", doubled("<PointLight/>", 20), "1000000 lights");
  expect_refusal("a.scn", doubled("<Sphere/>", 23), "GB of memory");
  const std::string mesh =
      "<Vertex/><Vertex x='1'/><Vertex y='1'/>" + repeated("<Triangle A='0' B='1' C='2'/>", 1000);
  expect_refusal("a.scn", doubled(tag("Maillage", "", mesh), 16, glow(white)),
                 "triangles here emit light");
  expect_refusal(
      "a.pbrt",
      "WorldBegin ObjectBegin \"0\" ObjectEnd " +
          repeated(R"(ObjectBegin "{1}" ObjectInstance "{0}" ObjectInstance "{0}" ObjectEnd )",
                   60) +
          "ObjectInstance \"60\"",
      "more than 50000000 objects");
  expect_refusal("a.gltf", gltf_of(repeated(R"({{"children": [{1}, {1}]}},)", 60)),
                 "more than 2000000 nodes");
  expect_refusal(
      "a.3mf",
      file_3mf(repeated("<object id='{1}'><components><component objectid='{0}'/><component "
                        "objectid='{0}'/></components></object>",
                        60, 1),
               61),
      "more than 2000000 nodes");
}

TEST_F(Limits, Includes) {
  for (int i = 0; i < 40; ++i)
    write_text(fmt::format("cli/{}.pbrt", i),
               repeated(R"(Include "{1}.pbrt" Include "{1}.pbrt")", 1, i));
  write_text("cli/40.pbrt", "");
  expect_refusal("a.pbrt", "WorldBegin Include \"0.pbrt\"", "at most 100000 files");
}

TEST_F(Limits, PicturesAndTextures) {
  expect_refusal("a.scn", "<Scene><Camera xResolution='60000' yResolution='60000'/></Scene>",
                 "not a possible image size");
  expect_refusal("a.scn", "<Scene/>", "GB of memory", "--size 16384x16384 --mode path");
  const std::string scene = "<Scene><EnvironmentLight file='sky.png'/></Scene>";
  write_text("cli/sky.png", file_png(20'000, 20'000, 8, 0, ""));
  expect_refusal("a.scn", scene, "not a possible image size");
  write_text("cli/sky.png", file_png(16'384, 16'384, 16, 6, ""));
  expect_refusal("a.scn", scene, "cut short");
}

TEST_F(Limits, SamplesFacetsAndFiles) {
  expect_refusal("a.scn", "<Scene><Render samples='1e9'/></Scene>", "from 1 to 16777216");
  expect_refusal("a.scn", "<Scene><Camera sampling='1000'/></Scene>", "from 1 to 256");
  expect_refusal("a.csg", "sphere($fn = 1e9, r = 1);", "over 20000000 facets", "--facets");
  EXPECT_TRUE(mentions(
      run("truncate -s 5G a.obj; ulimit -t 1; ulimit -d 700000; lancer check a.obj").errors,
      "the limit is 4000000000 bytes"));
}

}  // namespace
}  // namespace lancer::test
