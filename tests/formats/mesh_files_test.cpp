#include <bit>

#include "base/error.h"
#include "support/samples.h"

namespace lancer::test {
namespace {

/// The one triangle that every file below holds.
constexpr std::array<Vec3f, 3> triangle_corners{{{1, 2, 3}, {4, 2, 3}, {1, 7, 5}}};

template <class T>
std::string bytes(T value) {
  const auto raw = std::bit_cast<std::array<char, sizeof(T)>>(value);
  return {raw.begin(), raw.end()};
}

std::string binary_stl(std::string header) {
  header.resize(80, ' ');
  return header + bytes(uint32_t{1}) + bytes(Vec3f{}) + bytes(triangle_corners) +
         bytes(uint16_t{0});
}

std::string chunk(uint16_t id, Text content) {
  return bytes(id) + bytes(static_cast<uint32_t>(6 + content.size())) + content;
}

std::string file_3ds() {
  const std::string vertices = chunk(0x4110, bytes(uint16_t{3}) + bytes(triangle_corners));
  const std::string faces = chunk(0x4120, bytes(std::array<uint16_t, 5>{1, 0, 1, 2, 0}));
  return chunk(0x4d4d, chunk(0x3d3d, chunk(0x4000, std::string("part\0", 5) +
                                                       chunk(0x4100, vertices + faces))));
}

constexpr std::string_view file_ase = R"(*3DSMAX_ASCIIEXPORT 200
*GEOMOBJECT {
  *NODE_NAME "part"
  *NODE_TM {
    *NODE_NAME "part"
    *TM_ROW0 0 1 0
    *TM_ROW1 -1 0 0
    *TM_ROW2 0 0 1
    *TM_ROW3 5 6 7
  }
  *MESH {
    *MESH_NUMVERTEX 3
    *MESH_NUMFACES 1
    *MESH_VERTEX_LIST {
      *MESH_VERTEX 0 1 2 3
      *MESH_VERTEX 1 4 2 3
      *MESH_VERTEX 2 1 7 5
    }
    *MESH_FACE_LIST {
      *MESH_FACE 0: A: 0 B: 1 C: 2 AB: 1 BC: 1 CA: 1 *MESH_SMOOTHING 1 *MESH_MTLID 0
    }
  }
}
)";

std::string file_ply(Text face) {
  return "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty "
         "float z\n"
         "element face 1\nproperty list uchar int vertex_indices\nend_header\n1 2 3\n4 2 3\n1 7 "
         "5\n" +
         face + "\n";
}

TEST(MeshFiles, EveryFormatKeepsItsOwnCoordinatesAndWinding) {
  for (const auto& [name, content] : std::vector<std::pair<std::string, std::string>>{
           {"a.obj", "v 1 2 3\nv 4 2 3\nv 1 7 5\nf 1 2 3\n"},
           {"a.ply", file_ply("3 0 1 2")},
           {"nameless.stl",
            "solid\nfacet normal 0 0 0\nouter loop\nvertex 1 2 3\nvertex 4 2 3\nvertex 1 7 "
            "5\nendloop\nendfacet\nendsolid\n"},
           {"binary.STL", binary_stl("exported")},
           {"solid.stl", binary_stl("solid part")},
           {"a.3ds", file_3ds()},
           {"a.ase", std::string(file_ase)}}) {
    const scene::Mesh mesh = read_mesh(write_text(name, content), radians(30));
    ASSERT_EQ(mesh.triangles.size(), 1) << name;
    for (int k = 0; k < 3; ++k)
      EXPECT_TRUE(is_near(mesh.positions[mesh.triangles[0][k]], widen(triangle_corners[k]), 1e-5))
          << name;
    EXPECT_TRUE(is_near(widen(mesh.normals.at(0)), normalize({0, -2, 5}), 1e-5)) << name;
  }
}

TEST(MeshFiles, BrokenOnesAreErrors) {
  EXPECT_THROW(read_mesh(write_text("cut.stl", binary_stl("solid part").substr(0, 120)), 0), Error);
  EXPECT_THROW(read_mesh(write_text("index.ply", file_ply("3 0 1 99")), 0), Error);
  EXPECT_THROW(read_mesh(write_text("nan.obj", "v nan 2 3\nv 4 2 3\nv 1 7 5\nf 1 2 3\n"), 0),
               Error);
  EXPECT_THROW(read_mesh(write_text("empty.obj", ""), 0), Error);
}

TEST(MeshFiles, AnImageIsUprightOnAPolygon) {
  write_bytes_image("rows.png", 1, 2, 3, {255, 0, 0, 0, 0, 255});
  write_text(
      "square.obj",
      "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n");
  const std::string body =
      ambient() + tag("Mesh", "file='square.obj'", matte(white, "<Texture file='rows.png'/>"));
  EXPECT_EQ(seen(body, {0.2, 0.8, 1}, {0.2, 0.8, 0}), red);
  EXPECT_EQ(seen(body, {0.8, 0.2, 1}, {0.8, 0.2, 0}), blue);
}

}  // namespace
}  // namespace lancer::test
