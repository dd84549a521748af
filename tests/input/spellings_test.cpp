// Files as people save and type them give the clean file's picture.

#include <regex>

#include "base/process.h"
#include "cli/shell.h"
#include "support/samples.h"

namespace lancer::test {
namespace {

/// The samples have no character but ASCII and this one.
std::string latin_1(Text text) { return replaced(text, "é", "\xe9"); }

std::string widened(Text text, size_t width, bool is_big_endian) {
  std::string result;
  const auto add = [&](std::string unit) {
    unit.resize(width);
    if (is_big_endian) std::ranges::reverse(unit);
    result += unit;
  };
  add("\xff\xfe");
  for (const char c : latin_1(text)) add({c});
  return result;
}

std::string upper_case(std::string text) {
  for (char& c : text) c = static_cast<char>(c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c);
  return text;
}

std::string rewritten(Text text, const char* pattern, const char* with) {
  return std::regex_replace(text, std::regex(pattern), with);
}

struct Spelling {
  const char* name;
  std::function<std::string(Text)> respell;
  std::string_view not_in;  ///< The formats in which it would mean something else.
};

std::vector<Spelling> spellings() {
  return {{"byte order mark", [](Text text) { return "\xef\xbb\xbf" + text; }},
          {"UTF-16", [](Text text) { return widened(text, 2, false); }},
          {"big-endian UTF-16", [](Text text) { return widened(text, 2, true); }},
          {"UTF-32", [](Text text) { return widened(text, 4, false); }},
          {"Latin-1", latin_1},
          {"CRLF", [](Text text) { return replaced(text, "\n", "\r\n"); }},
          {"CR", [](Text text) { return replaced(text, "\n", "\r"); }},
          {"Notepad's Unicode",
           [](Text text) { return widened(replaced(text, "\n", "\r\n"), 2, false); }},
          {"tabs", [](Text text) { return replaced(text, " ", "\t"); }},
          {"indented", [](Text text) { return "  " + replaced(text, "\n", " \n  "); }},
          {"blank lines", [](Text text) { return "\n" + replaced(text, "\n", "\n\n"); }},
          {"no last line end", [](Text text) { return text.substr(0, text.size() - 1); }},
          {"DOS end of file", [](Text text) { return text + '\x1a'; }, ".gltf"},
          {"capitals", upper_case, ".gltf .scad"},
          {"exponents",
           [](Text text) { return replaced(replaced(text, "1.5", "15E-1"), "0.75", "7.5e-01"); }},
          {"no leading zero",
           [](Text text) { return replaced(rewritten(text, R"(\b0\.)", "."), "1.5", ".15e1"); },
           ".gltf"},
          {"plus signs", [](Text text) { return replaced(text, "1.5", "+1.5"); }, ".gltf"},
          {"decimal comma", [](Text text) { return rewritten(text, R"((\d)\.(\d))", "$1,$2"); },
           ".gltf .csg .scad"},
          {"spaces in values",
           [](Text text) { return rewritten(text, "=\"([^\"]*)\"", " = \" $1 \""); },
           ".gltf .csg .scad .pbrt .obj .ply .stl"},
          {"degree signs", [](Text text) { return replaced(text, "deg", "°"); },
           ".gltf .csg .scad .pbrt .obj .ply .stl"}};
}

Image small_picture(const fs::path& file) {
  Diagnostics diagnostics;
  Options options = sized(16, 12);
  options.mode = scene::Mode::classic;
  Image image = picture_of(load_scene(file, diagnostics), options);
  EXPECT_EQ(to_string(diagnostics), "");
  return image;
}

void expect_all_spellings_alike(Text name, Text text) {
  const auto save = [&](Text file, const std::function<std::string(Text)>& respell) {
    write_text("Déjà vu/tetrahedron.mtl", respell(sample("tetrahedron.mtl")));
    return write_text("Déjà vu/" + file, respell(text));
  };
  const auto unchanged = [](Text same) { return same; };
  const Image clean = small_picture(save(name, unchanged));
  ASSERT_GT(count_pixels(clean, [&](Rgb color) { return color != clean.at(0, 0).rgb; }), 10);
  EXPECT_EQ(differing(small_picture(save("é " + upper_case(name), unchanged)), clean), 0);
  for (const auto& [spelling, respell, not_in] : spellings()) {
    if (not_in.find(fs::path(name).extension().string()) != std::string_view::npos) continue;
    SCOPED_TRACE(spelling);
    EXPECT_NO_THROW(EXPECT_EQ(differing(small_picture(save(name, respell)), clean), 0))
        << complaints_about(save(name, respell));
  }
}

class Spellings : public testing::TestWithParam<const char*> {};

TEST_P(Spellings, GiveTheCleanFilesPicture) {
  expect_all_spellings_alike(GetParam(), sample(GetParam()));
}

INSTANTIATE_TEST_SUITE_P(Input, Spellings,
                         testing::Values("ball.scn", "ball.pbrt", "bracket.csg", "tetrahedron.obj",
                                         "tetrahedron.ply", "tetrahedron.stl", "tetrahedron.gltf"));

TEST(Input, SpellingsOfADesignReachOpenScad) {
  if (!find_program("openscad")) GTEST_SKIP() << "there is no openscad on the PATH";
  write_text("Déjà vu/part.scad", sample("bracket.csg"));
  expect_all_spellings_alike("design.scad", "// Un café\ninclude <part.scad>\ncube(1.5);\n");
}

TEST(Input, BinaryStlMayBePaddedOrUncounted) {
  const std::string clean = sample("binary.stl");
  for (const std::string& bytes : {clean + "\r\n", clean + std::string(50, '\0'),
                                   std::string(clean).replace(80, 4, 4, '\0')}) {
    const scene::Mesh mesh = read_mesh(write_text("padded.stl", bytes), 0);
    EXPECT_EQ(mesh.triangles.size(), 4);
    EXPECT_EQ(mesh.closure, scene::Closure::outward);
  }
}

TEST(Input, BinaryPlyMayStartWithAnyByte) {
  std::string bytes = sample("binary.ply");
  const size_t body = bytes.find("end_header\n") + 11;
  for (const char first : {'\n', '\r', ' ', '#'}) {
    bytes[body] = first;  // A coordinate of about 1e-44.
    EXPECT_EQ(read_mesh(write_text("first.ply", bytes), 0).closure, scene::Closure::outward);
  }
}

TEST(Input, DegenerateFacesAndNormalsAreDropped) {
  const std::string obj =
      "v 0 0 0\nv 1 0 0 1\nv 0 1 0\nvn nan -1.#IND00 nan\nvt nan nan\n"
      "f 1 1 2\nf 1 2\nl 1 2\nf 1/1/1 2/1/1 \\\n 3/1/1 # the real one\n";
  const scene::Mesh mesh = read_mesh(write_text("degenerate.obj", obj), 0);
  ASSERT_EQ(mesh.triangles.size(), 1);
  EXPECT_EQ(mesh.normals.at(0), (Vec3f{0, 0, 1}));
  EXPECT_TRUE(std::isfinite(mesh.uvs.at(0).x));
}

TEST(Input, ReferencesWrittenOnOtherMachinesAreFound) {
  write_bytes_image("far/Été 1/é.png", 1, 1, 3, {0, 255, 0});
  write_bytes_image("far/beside.png", 1, 1, 3, {0, 255, 0});
  const std::string square = "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1\n";
  write_text("far/a.obj", "mtllib C:\\Users\\Me\\A.MTL\n" + square);
  for (const std::string name :
       {"Été 1/é.png", "Été 1\\é.png", ".\\été 1\\É.PNG", "\xc9t\xe9 1/\xe9.png",
        R"(C:\Users\Me\Beside.png)", "/home/me/beside.png"}) {
    write_text("far/a.mtl", "newmtl a\nmap_Kd " + name + "\n");
    const std::string scn =
        tag("Scene", "", tag("Plane", "", matte(white, "<Texture file=' " + name + " '/>")));
    const std::string pbrt = R"(WorldBegin Texture "a" "spectrum" "imagemap" "string filename" ")" +
                             name +
                             R"(" Material "diffuse" "texture reflectance" "a" Shape "disk")";
    for (const fs::path& file :
         {write_text("far/a.scn", scn), write_text("far/a.pbrt", pbrt), scratch("far/a.obj")}) {
      ASSERT_EQ(load_file(file).textures.size(), 1) << name << " in " << file;
      EXPECT_EQ(load_file(file).textures.begin()->image->bitmap()->bytes,
                (std::vector<uint8_t>{0, 255, 0, 255}));
    }
  }
}

TEST_F(Cli, OptionsAreTakenAsPeopleTypeThem) {
  ASSERT_EQ(run("lancer render ball.scn -o a.exr --size 8x6 --fov 22.5 --eye 1,-5,0 --section "
                "y=0.25 --shading depth")
                .code,
            0);
  for (const char* options :
       {"--size 8X6 --fov 22,5 --eye '1, -5, 0' --section Y=0,25 --shading DEPTH",
        "--size '8 × 6' --fov 22.5° --eye=+1,-5,.0 --section 'y = .25' --shading ' depth'",
        "--size=8x6 --fov 22.5DEG --eye 1,-5e0,0 --section 0,1,0=0.25 --shading=Depth"}) {
    const Outcome outcome =
        run(fmt::format("LC_ALL=fr_FR.UTF-8 lancer render ball.scn -o b.EXR {}", options));
    ASSERT_EQ(outcome.code, 0) << outcome.errors;
    EXPECT_EQ(differing(image("a.exr"), image("b.EXR"), 0), 0) << options;
  }
  EXPECT_TRUE(mentions(run("lancer render ball.scn --time 1,500").errors, "thousands"));
}

}  // namespace
}  // namespace lancer::test
