#include "formats/openscad/hull.h"

#include <cstdio>
#include <memory>
#include <string>
#include <tuple>

#include <libqhull_r/libqhull_r.h>

#include "base/error.h"
#include "scene/mesh_topology.h"

namespace lancer::openscad {
namespace {

/// One run of Qhull.
class Qhull {
 public:
  explicit Qhull(std::vector<Vec3>& points) {
    static_assert(sizeof(Vec3) == 3 * sizeof(coordT));
    // Triangles, however wide the merged faces are. Failures are told by the status.
    std::string options = "qhull Qt Q12 Pp";
    qh_zero(&state_, messages_.get());
    status_ = qh_new_qhull(&state_, 3, static_cast<int>(points.size()), &points[0].x, False,
                           options.data(), nullptr, messages_.get());
  }
  Qhull(const Qhull&) = delete;
  Qhull& operator=(const Qhull&) = delete;
  ~Qhull() {
    int long_blocks = 0;
    int long_bytes = 0;
    qh_freeqhull(&state_, False);
    qh_memfreeshort(&state_, &long_blocks, &long_bytes);
  }

  /// Indices into the points.
  std::vector<std::array<uint32_t, 3>> triangles() {
    // Qhull calls it bad input if all points share their x.
    if (status_ == qh_ERRsingular || status_ == qh_ERRinput) return {};
    if (status_ != 0) throw Error("its points are too nearly in line to find their hull");
    std::vector<std::array<uint32_t, 3>> found;
    for (const facetT* facet = state_.facet_list; facet->next != nullptr; facet = facet->next) {
      const auto corner = [&](int i) -> uint32_t {
        return qh_pointid(&state_, SETelemt_(facet->vertices, i, vertexT)->point);
      };
      const int first = facet->toporient != 0 ? 1 : 0;
      found.push_back({corner(first), corner(1 - first), corner(2)});
    }
    return found;
  }

 private:
  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  std::unique_ptr<std::FILE, Close> messages_{std::fopen("/dev/null", "we")};
  qhT state_;
  int status_ = 0;
};

/// The faces and edges around a vertex of a convex mesh, as unit vectors.
struct Star {
  std::vector<Vec3> normals, edges;

  /// Whether an edge of this vertex rises along every normal of the other. Then there is no
  /// direction in which both are outermost.
  bool rises_past(const Star& other) const {
    return std::ranges::any_of(edges, [&](Vec3 edge) {
      return std::ranges::all_of(other.normals, [&](Vec3 n) { return dot(n, edge) > 1e-9; });
    });
  }
};

std::vector<Star> stars_of(const scene::Mesh& mesh) {
  std::vector<Star> stars(mesh.positions.size());
  for (size_t t = 0; t < mesh.triangles.size(); ++t) {
    const Vec3 normal = normalize_or(area_vector(mesh, t), {});
    for (int k = 0; k < 3; ++k) {
      const uint32_t from = mesh.triangles[t][k];
      const uint32_t to = mesh.triangles[t][(k + 1) % 3];
      stars[from].normals.push_back(normal);
      stars[from].edges.push_back(normalize_or(mesh.positions[to] - mesh.positions[from], {}));
    }
  }
  return stars;
}

}  // namespace

scene::Mesh convex_hull(std::vector<Vec3> points) {
  std::ranges::sort(points, {}, [](Vec3 p) { return std::tuple(p.x, p.y, p.z); });
  points.erase(std::ranges::unique(points).begin(), points.end());
  if (points.size() < 4) return {};

  scene::Mesh mesh{.triangles = Qhull(points).triangles()};
  constexpr uint32_t unused = ~0U;
  std::vector<uint32_t> vertex_of_point(points.size(), unused);
  for (std::array<uint32_t, 3>& triangle : mesh.triangles) {
    for (uint32_t& corner : triangle) {
      if (vertex_of_point[corner] == unused) {
        vertex_of_point[corner] = static_cast<uint32_t>(mesh.positions.size());
        mesh.positions.push_back(points[corner]);
      }
      corner = vertex_of_point[corner];
    }
  }
  return mesh;
}

/// Of all the sums of two vertices, only a few thousandths can be corners, if both are round.
scene::Mesh convex_sum(const scene::Mesh& a, const scene::Mesh& b) {
  const std::vector<Star> stars_a = stars_of(a);
  const std::vector<Star> stars_b = stars_of(b);
  std::vector<Vec3> sums;
  for (size_t i = 0; i < stars_a.size(); ++i) {
    for (size_t j = 0; j < stars_b.size(); ++j) {
      if (!stars_a[i].rises_past(stars_b[j]) && !stars_b[j].rises_past(stars_a[i]))
        sums.push_back(a.positions[i] + b.positions[j]);
    }
  }
  return convex_hull(std::move(sums));
}

}  // namespace lancer::openscad
