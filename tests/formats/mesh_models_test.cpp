#include "support/probing.h"

namespace lancer::test {
namespace {

std::filesystem::path two_squares(Text library) {
  write_text("obj/paints.mtl", library);
  return write_text("obj/two.obj",
                    "mtllib paints.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 2 0 0\nv 2 1 0\n"
                    "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
                    "usemtl plain\nf 1 2 3 4\nusemtl skin\nf 2/1 5/2 6/3 3/4\n");
}

TEST(MeshModels, AnObjWearsItsMtl) {
  write_bytes_image("obj/skin.png", 1, 2, 3, {255, 0, 0, 0, 0, 255});
  const auto path = two_squares(
      "newmtl plain\nKd 0.1 0.6 0.2\nd 0.5\nKe 0 0 2\nnewmtl skin\nKd 0.8 0.8 0.8\nmap_Kd "
      "C:\\art\\Skin.PNG\n");
  const scene::Description scene = load_file(path);
  EXPECT_TRUE(is_near(albedo_of(scene, {0.3, 0.5, 0}), {0.1F, 0.6F, 0.2F}));
  EXPECT_TRUE(is_near(albedo_of(scene, {1.3, 0.75, 0}), red));
  EXPECT_TRUE(
      is_near(seen_in(scene, {0.3, 0.5, 5}, {0.3, 0.5, 0}, {.mode = scene::Mode::classic}), blue));
  EXPECT_EQ(scene.files.size(), 3);
  EXPECT_TRUE(is_near(albedo_of(load("<Mesh file='obj/two.obj'/>"), {1.3, 0.25, 0}), blue));
}

TEST(MeshModels, AMissingMtlOrImageIsAWarning) {
  const auto path = two_squares("newmtl plain\nnewmtl skin\nKd 0 1 0\nmap_Kd lost.png\n");
  EXPECT_TRUE(mentions(complaints_about(path), "paints.mtl:4:1: warning: cannot find 'lost.png'"));
  EXPECT_TRUE(is_near(albedo_of(load_file(path), {1.3, 0.5, 0}), green));
  std::filesystem::remove(scratch("obj/paints.mtl"));
  EXPECT_TRUE(mentions(complaints_about(path), "two.obj:1:1: warning: cannot find 'paints.mtl'"));
  EXPECT_TRUE(
      is_near(albedo_of(load_file(path), {0.3, 0.5, 0}), linear_from_srgb(scene::unpainted_color)));
}

TEST(MeshModels, APlysVertexColoursAreSrgb) {
  const scene::Description scene = load_file(
      write_text("painted.ply",
                 "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float "
                 "y\nproperty float z\n"
                 "property uchar red\nproperty uchar green\nproperty uchar blue\nelement face 1\n"
                 "property list uchar int vertex_indices\nend_header\n"
                 "0 0 0 128 255 0\n1 0 0 128 0 0\n0 1 0 128 0 255\n3 0 1 2\n"));
  EXPECT_TRUE(is_near(albedo_of(scene, {0.5, 0.25, 0}), {0.21586F, 0.25F, 0.25F}, 1e-4));
}

TEST(MeshModels, EachFormatHasItsOwnUp) {
  EXPECT_EQ(load_file(write_text("cube.obj", cube_obj())).studio_up, (Vec3{0, 1, 0}));
  EXPECT_EQ(
      load_file(write_text("one.stl",
                           "solid\nfacet normal 0 0 0\nouter loop\nvertex 1 2 3\nvertex 4 2 3\n"
                           "vertex 1 7 5\nendloop\nendfacet\nendsolid\n"))
          .studio_up,
      (Vec3{0, 0, 1}));
}

TEST(MeshModels, AMeshOfSeveralMaterialsIsStillOneSolidInABoolean) {
  write_text("obj/paints.mtl", "newmtl a\nKd 1 0 0\nnewmtl b\nKd 0 1 0\n");
  std::string cube = "mtllib paints.mtl\nusemtl a\n" + cube_obj();
  write_text("obj/cube.obj", cube.insert(cube.rfind("f "), "usemtl b\n"));
  EXPECT_NEAR(distance_seen(subtract("<Mesh file='obj/cube.obj'/>" + sphere(0.5, {0, 0, 1})),
                            {0, 0, 5}, {}),
              4.5, 1e-6);
}

}  // namespace
}  // namespace lancer::test
