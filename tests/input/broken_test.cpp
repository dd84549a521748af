// A broken file is refused with its cause and, where it has lines, its place.

#include <fmt/format.h>

#include "fuzz/harness.h"
#include "job/checkpoints/checkpoint.h"
#include "support/samples.h"

namespace lancer::test {
namespace {

namespace fs = std::filesystem;

struct Fault {
  std::string from, to;  ///< The edit that breaks the sample. With no `from`, `to` is added.
  std::string place;     ///< Line and column, if it has them.
  std::string cause;
};

void expect_refused(Text name, Text text, Text place, Text cause) {
  write_text("broken/tetrahedron.mtl", sample("tetrahedron.mtl"));
  const fs::path file = write_text("broken/" + name, text);
  const std::string complaints = complaints_about(file);
  EXPECT_THROW(load_file(file), Error) << cause;
  EXPECT_TRUE(mentions(complaints, cause));
  if (!place.empty()) {
    EXPECT_TRUE(mentions(complaints, fmt::format("{}:{}: error: ", name, place))) << cause;
  }
}

void expect_faults(Text name, const std::vector<Fault>& faults) {
  for (const auto& [from, to, place, cause] : faults)
    expect_refused(name, from.empty() ? sample(name) + to : replaced(sample(name), from, to), place,
                   cause);
}

TEST(Broken, Scn) {
  const auto with = [](Text element, Text place, Text cause) {
    return Fault{"</Scene>", element + "</Scene>", place, cause};
  };
  expect_faults(
      "ball.scn",
      {{"1.5", "nan", "4:31", "a finite number"},
       {"1.5", "1e999", "4:31", "a finite number"},
       {"1.5", "-1.5", "4:31", "between 0 and"},
       {"1.5", "1,234.5", "4:31", "a finite number"},
       {"z=\"1\"", "", "5:27", "has no direction"},
       {"</Scene>", "", "6:1", "cut short"},
       with("<Box><Frame><scale x='0'/></Frame></Box>", "6:13", "flattens"),
       with("<Box><Frame><orientation/></Frame></Box>", "6:13", "quaternion is zero"),
       with("<Sphere radius='1e9'><Frame><scale x='1e9'/></Frame></Sphere>", "6:1",
            "larger than 1e+15"),
       with("<Triangle><A/><B x='1e13'/><C y='1e13'/></Triangle>", "6:1", "use a larger unit"),
       with("<Triangle><A/><B x='1e-13'/><C y='1e-13'/></Triangle>", "6:1", "use a smaller unit"),
       with("<Maillage><Vertex/><Triangle A='0' B='0' C='1'/></Maillage>", "6:20", "no vertex 1"),
       with("<Define name='a'><Use name='a'/></Define><Use name='a'/>", "6:1", "itself"),
       with("<Mesh file='ball.scn'/>", "6:13", "a Mesh is a"),
       with("<Mesh file='.'/>", "6:13", "a Mesh is a"),
       with("<EnvironmentLight file='/dev/zero'/>", "6:25", "not an ordinary file")});
}

TEST(Broken, AnotherProgramsFileSaysThatItIsOne) {
  for (const std::string& text :
       {std::string("RSCC\0\1<\2", 8), std::string("camera 0 0 1\nif (a < b)\n"),
        std::string("<scn xmlns='slide'/>"), std::string("{\"scene\": 1}")})
    expect_refused("other.scn", text, "1:1", "another program's");
  expect_refused("other.scn", "<scene><shape type='cube'/></scene>", "1:8", "another program's");
  expect_refused("other.FBX", "Kaydara", "", "and not .fbx");
}

TEST(Broken, Pbrt) {
  expect_faults(
      "ball.pbrt",
      {{"1.5", "nan", "8:31", "'nan' is not a number"},
       {"1.5", "-inf", "8:31", "'-inf' is not a number"},
       {"1.5", "-1", "8:16", "0 or more"},
       {"3 3 3  0", "0 0 0  0", "2:1", "two different points"},
       {"AttributeEnd\n", "", "9:1", "cut short"},
       {"Shape", "Scale 1 0 1 Shape", "8:19", "flattens"},
       {"", "Rotate 9 0 0 0", "10:1", "cannot be 0"},
       {"", "Shape \"sphere", "10:7", "quote is not closed"},
       {"", R"(Shape "trianglemesh" "integer indices" [0 1 3] "point P" [0 0 0 1 0 0 0 1 0])",
        "10:22", "no vertex 3"},
       {"", R"(Film "rgb" "integer xresolution" 1,280)", "10:34", "no comma"},
       {"", "Include \"ball.pbrt\"", "10:9", "includes itself"},
       {"", R"(ObjectBegin "a" ObjectInstance "a" ObjectEnd ObjectInstance "a")", "10:1",
        "itself"}});
}

TEST(Broken, Csg) {
  expect_faults("bracket.csg", {{"0.75", "1e99", "5:5", "at most 1e+15"},
                                {"0.75", "\"a\"", "5:5", "a number"},
                                {"\n}\n", "\n", "2:1", "ends before"},
                                {"[1, 0, 0, 1], ", "[1, 0], ", "6:5", "rows of four"}});
  for (const char* size : {"-1", "nan", "inf"}) {
    expect_refused("size.csg", fmt::format("sphere(r = {});", size), "",
                   "size.csg:1:1: warning: 'r' is negative, infinite or not a number");
  }
}

TEST(Broken, Obj) {
  expect_faults("tetrahedron.obj", {{"v 1.5", "v nan", "5:3", "not a number"},
                                    {"v 1.5", "v 1e99", "5:3", "not a number"},
                                    {"v 0 0 0", "v 0 0", "4:6", "a number is missing"},
                                    {"", "f 1 2 5\n", "14:7", "no vertex '5': the file has 4"},
                                    {"", "f 0 1 2\n", "14:3", "numbered from 1"},
                                    {"", "f -5 1 2\n", "14:3", "no vertex '-5'"},
                                    {"", "f 1 2", "14:6", "cut short"},
                                    {"\nf ", "\n#", "", "no face"}});
  write_text("broken/nan.mtl", "newmtl café\nKd 1 nan 1\n");
  expect_refused("a.obj", replaced(sample("tetrahedron.obj"), "tetrahedron", "nan"), "",
                 "nan.mtl:2:6: error: ");
}

TEST(Broken, Ply) {
  expect_faults("tetrahedron.ply",
                {{"1.5 0 0", "inf 0 0", "12:1", "not a number"},
                 {"3 0 3 2", "3 0 3 4", "18:7", "no vertex 4"},
                 {"3 0 3 2", "3 0 3 -1", "18:7", "no vertex -1"},
                 {"3 0 3 2", "2000000000 0 3 2", "18:17", "a number is missing"},
                 {"3 0 3 2\n", "", "18:1", "after 3 of its 4 'face'"},
                 {"vertex 4", "vertex 50000000", "4:16", "too small"},
                 {"float x", "real x", "5:10", "expected a type"},
                 {"end_header", "", "19:1", "no end_header"},
                 {"vertex_indices", "corners", "", "no list called vertex_indices"},
                 {"vertex 4", "vertex 0", "", "no vertex"}});
  const std::string binary = sample("binary.ply");
  expect_refused("a.ply", binary.substr(0, binary.size() - 1), "", "after 3 of its 4 'face'");
  expect_refused("a.ply", binary.substr(0, binary.size() - 4) + bytes_of(9), "",
                 "in face 3, there is no vertex 9");
}

TEST(Broken, Stl) {
  expect_faults("tetrahedron.stl",
                {{"vertex 1.5", "vertex nan", "6:8", "not a number"},
                 {"vertex 0 0 0\n", "", "7:1", "three vertices"},
                 {"endloop\nendfacet\nendsolid café\n", "", "28:1", "cut short"}});
  const std::string binary = sample("binary.stl");
  expect_refused("a.stl", binary.substr(0, 234), "", "promises 4 triangles, and it holds 3");
  expect_refused("a.stl", std::string(binary).replace(80, 4, bytes_of(~0U)), "",
                 "promises 4294967295");
  expect_refused("a.stl", std::string(binary).replace(96, 4, bytes_of(NAN)), "",
                 "vertex 0 is infinite");
}

TEST(Broken, Gltf) {
  expect_faults(
      "tetrahedron.gltf",
      {{"1.5", "NaN", "5:55", "not JSON"},
       {"\n}\n", "", "", "cut short"},
       {"\"mesh\": 0", "\"children\": [0]", "5:11", "nodes[0] contains itself"},
       {"\"mesh\": 0", "\"children\": [1]", "5:25", "does not exist"},
       {"\"mesh\": 0", "\"mesh\": 7", "5:12", "nodes[0].mesh is 7, which does not exist"},
       {"\"count\": 4", "\"count\": 3", "6:60", "past the 3 vertices"},
       {"\"count\": 4", "\"count\": 2000000000", "7:15", "out of range"},
       {"1, 1, 1.5", "1, null, 1", "5:52", "nodes[0].scale[1] must be a number"},
       {"\"count\": 4, ", "", "7:15", "accessors[0] lacks 'count'"},
       {"\"byteLength\": 12", "\"byteLength\": 13", "8:50", "may be cut short"},
       {"base64,", "base64,*", "9:32", "not valid base64"},
       {"1.5", "1e39", "", "more than 1e+15"},
       {"\"mesh\": 0", R"("children": [1e15])", "", "where an index"},
       {"\"indices\": 1}]}],",
        R"("indices": 1, "material": 0}]}], "materials": [{"emissiveFactor": [1e39, 0, 0]}],)", "",
        "infinite or not a number"},
       {"data:", "https://", "", "fetches nothing"}});
}

TEST(Broken, ThreeMfAndAse) {
  const auto group = [](Text attributes) {
    return "<object id='2'><components><component " + attributes + "/></components></object>";
  };
  EXPECT_EQ(complaints_about(write_text("whole.3mf", file_3mf(group("objectid='1'"), 2))), "");
  expect_refused("a.3mf", file_3mf(group("objectid='2'"), 2), "", "object 2 contains itself");
  expect_refused("a.3mf", file_3mf(group("objectid='3'"), 2), "", "does not exist");
  expect_refused("a.3mf", file_3mf(group("objectid='2' p:path='/a.model'"), 2), "",
                 "its part 'a.model' does not exist");
  expect_refused("a.3mf",
                 file_3mf("<object id='2'><mesh><triangles><triangle v1='0' v2='0' "
                          "v3='0'/></triangles></mesh></object>",
                          2),
                 "", "no vertex 0");
  expect_refused("a.3mf", file_3mf("", 1).substr(0, 300), "", "cut short");
  expect_refused("a.ase", "*GEOMOBJECT {\n*MESH {\n*MESH_NUMVERTEX 2000000000\n", "3:17",
                 "too small");
  expect_refused("a.ase", "*GEOMOBJECT {\n*MESH {\n}\n", "4:1", "cut short");
}

TEST(Broken, Checkpoints) {
  const fs::path path = scratch("broken/sums.exr");
  const auto complaint = [&] {
    try {
      job::read_checkpoint(path);
    } catch (const Error& failure) {
      return std::string(failure.what());
    }
    return std::string();
  };
  const auto write_sums_of = [&](double red_sum) {
    std::vector<double> sums(render::Film::values_a_pixel, 1);
    sums[0] = red_sum;
    render::Film film({1, 1});
    film.add_row(0, sums);
    job::write_checkpoint(path, {.size = {1, 1}}, film, std::array<char, 1>{});
  };
  write_sums_of(std::nan(""));
  EXPECT_TRUE(mentions(complaint(), "sums are damaged"));
  write_sums_of(1);
  EXPECT_EQ(complaint(), "");
  const std::string whole = read_text(path);
  for (const auto& [bytes, cause] : std::vector<std::pair<std::string, std::string>>{
           {whole.substr(0, 100), "not a whole EXR"},
           {replaced(whole, "\"gain\":1.0", "\"gain\":-10"), "header is damaged"},
           {replaced(whole, "\"version\":1", "\"version\":9"), "newer Lancer"},
           {replaced(whole, "box2i" + std::string(1, '\0') + bytes_of(std::array{16, 0, 0, 0, 0}),
                     "box2i" + std::string(1, '\0') + bytes_of(std::array{16, 0, 0, 16'000, 0})),
            "cut short"}}) {
    write_text("broken/sums.exr", bytes);
    EXPECT_TRUE(mentions(complaint(), cause));
  }
}

TEST(Broken, SeveralFaultsAreReportedAtOnceAndNoOthers) {
  write_text("broken/sound.obj", cube_obj());
  for (const auto& [name, text] : std::vector<std::pair<std::string, std::string>>{
           {"a.scn", "<Scene><Box width='x'/><Mesh file='sound.obj'/>\n<Box width='-1'/></Scene>"},
           {"a.pbrt", R"(WorldBegin MakeNamedMaterial "a" NamedMaterial "a")"
                      "\nTranslate 1 2"},
           {"a.obj", "v 0 0 x\nv 0 0\nv 0 0 0\nf 1 2 3\n"}}) {
    Diagnostics diagnostics;
    EXPECT_THROW(load_scene(write_text("broken/" + name, text), diagnostics), Error);
    ASSERT_EQ(diagnostics.all().size(), 2) << to_string(diagnostics);
    EXPECT_EQ(diagnostics.all()[1].line, 2);
  }
}

/// These formats mark their own end. A .pbrt, .csg or .obj file that is cut between two statements
/// is a smaller scene.
TEST(Broken, NoFileThatIsCutShortIsTakenForWhole) {
  for (const std::string name : {"ball.scn", "bracket.csg", "tetrahedron.gltf", "tetrahedron.ply",
                                 "binary.ply", "binary.stl"}) {
    const std::string whole = sample(name);
    for (size_t size = 0; size + 1 < whole.size(); ++size)
      EXPECT_THROW(load_file(write_text("broken/" + name, whole.substr(0, size))), Error)
          << name << " at " << size;
  }
}

TEST(Fuzzing, SeedsRenderAndRegressionsAreRefusedOrRender) {
  const fs::path folder =
      write_text("fuzz/tiles.png", read_text(LANCER_SOURCE "/examples/tiles.png")).parent_path();
  fs::copy(LANCER_SOURCE "/fuzz/seeds", folder,
           fs::copy_options::overwrite_existing | fs::copy_options::recursive);
  for (const fs::path& file : fs::directory_iterator(LANCER_SOURCE "/fuzz/seeds")) {
    EXPECT_TRUE(fuzz::can_render(folder / file.filename()))
        << complaints_about(folder / file.filename());
  }
  for (const fs::path& file : fs::directory_iterator(LANCER_SOURCE "/fuzz/regressions")) {
    const std::string name = file.filename();
    EXPECT_EQ(fuzz::can_render(write_text("fuzz/" + name, read_text(file))),
              !name.starts_with("refused-"))
        << name;
  }
}

}  // namespace
}  // namespace lancer::test
