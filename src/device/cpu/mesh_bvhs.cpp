#include "device/cpu/mesh_bvhs.h"

#include <bit>

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include "base/error.h"
#include "base/huge_pages.h"
#include "base/large_table.h"
#include "compile/bvh/spatial_splits.h"

namespace lancer::cpu {
namespace {

using compile::BvhReference;
using kernel::Bvh;
using kernel::MeshInstance;
using kernel::MeshTag;

constexpr uint32_t max_leaf_size = 16;
/// A leaf's last row is read as a whole register.
constexpr size_t spare_floats = 16;

class MeshBvhBuilder {
 public:
  explicit MeshBvhBuilder(const compile::Geometry& geometry)
      : geometry_(geometry), arrays_(geometry.view().meshes) {}

  MeshBvhs build(const MeshBvhs* earlier) && {
    if (earlier != nullptr) copy_prototypes(*earlier);
    for (const compile::Layer* layer : {&geometry_.opaque, &geometry_.clear}) {
      for (const uint32_t primitive : layer->instances) add_prototype(primitive);
    }
    result_.prototype_nodes = result_.nodes.size();
    result_.prototype_leaves = 2 * TriangleLeaf::rows * pairs_;
    add_layer(geometry_.opaque);
    result_.opaque_roots = result_.roots.size();
    add_layer(geometry_.clear);
    write_leaves(earlier);
    return std::move(result_);
  }

 private:
  /// Leaves are written last, once their total size is known.
  struct PendingLeaf {
    std::span<const BvhReference> references;
    uint32_t child, first_triangle;
  };

  const kernel::Mesh& mesh_of(uint32_t primitive) const {
    return geometry_.meshes[geometry_.primitives[primitive].shape.index];
  }

  /// Light is stopped by the side that it sees, which is the one that a shadow ray does not.
  uint32_t tag_of(uint32_t index) const {
    const kernel::Primitive& primitive = geometry_.primitives[index];
    const uint32_t tag = index | (primitive.decal_level > 0 ? MeshTag::decal : 0);
    if (primitive.culled == kernel::Side::neither) return tag;
    const bool culls_back = primitive.culled == kernel::Side::back;
    return tag | (culls_back != mesh_of(index).is_flipped ? MeshTag::passes_against
                                                          : MeshTag::passes_along);
  }

  void copy_prototypes(const MeshBvhs& earlier) {
    result_.nodes.assign(earlier.nodes.data(), earlier.nodes.data() + earlier.prototype_nodes);
    result_.prototypes = earlier.prototypes;
    result_.prototype_of_mesh = earlier.prototype_of_mesh;
    pairs_ = earlier.prototype_leaves / (2 * TriangleLeaf::rows);
  }

  Id<scene::Mesh> source_of(uint32_t primitive) const {
    return geometry_.source_of_instance.at(mesh_of(primitive).first_triangle);
  }

  void add_prototype(uint32_t primitive) {
    if (result_.prototype_of_mesh.try_emplace(source_of(primitive), result_.prototypes.size())
            .second)
      result_.prototypes.push_back(
          triangle_bvh({&primitive, 1}, {}, mesh_of(primitive).first_triangle));
  }

  void add_layer(const compile::Layer& layer) {
    add_root(triangle_bvh(layer.baked, geometry_.mesh_origin, 0), 0);
    std::vector<compile::BvhItem> items;
    int deepest = 0;
    for (const uint32_t primitive : layer.instances) {
      const uint32_t prototype = result_.prototype_of_mesh.at(source_of(primitive));
      deepest = std::max(deepest, result_.prototypes[prototype].depth);
      items.push_back({geometry_.primitive_bounds[primitive],
                       MeshInstance::leaf_bit | static_cast<uint32_t>(result_.instances.size())});
      result_.instances.push_back({geometry_.primitives[primitive].shape.local_from_outer,
                                   prototype, tag_of(primitive),
                                   mesh_of(primitive).first_triangle});
    }
    add_root(build_bvh(items, result_.nodes, &geometry_.mesh_origin), deepest);
  }

  void add_root(const Bvh& root, int depth_below) {
    if (root.root == kernel::none) return;
    result_.roots.push_back(root);
    result_.bounds = merge(result_.bounds, root.bounds);
    result_.depth = std::max(result_.depth, root.depth + depth_below);
  }

  std::vector<BvhReference> references_of(std::span<const uint32_t> primitives) const {
    std::vector<size_t> starts{0};
    for (const uint32_t primitive : primitives)
      starts.push_back(starts.back() + mesh_of(primitive).triangle_count);
    std::vector<BvhReference> references;
    references.reserve(starts.back() + compile::max_extra_references(starts.back()));
    reserve_mapped(references, starts.back());
    references.resize(starts.back());
    tbb::parallel_for(size_t{0}, primitives.size(), [&](size_t k) {
      const kernel::Mesh& mesh = mesh_of(primitives[k]);
      const uint32_t tag = tag_of(primitives[k]);
      tbb::parallel_for(0U, mesh.triangle_count, [&](uint32_t i) {
        const auto [a, b, c] = arrays_.triangle(mesh.first_triangle + i);
        references[starts[k] + i] = {narrow(min(min(a, b), c)), mesh.first_triangle + i,
                                     narrow(max(max(a, b), c)), tag};
      });
    });
    compile::split_slivers(arrays_, references);
    return references;
  }

  Bvh triangle_bvh(std::span<const uint32_t> primitives, Vec3 origin, uint32_t first_triangle) {
    const auto encode = [&](std::span<const BvhReference> leaf) {
      const size_t pairs = (leaf.size() + 1) / 2;
      if (pairs_ + pairs > TriangleLeaf::max_pairs)
        throw Error(fmt::format("the scene has over {} million triangles, not counting instances",
                                2 * TriangleLeaf::max_pairs / 1'100'000));
      pending_.push_back({leaf, TriangleLeaf::encode(pairs_, pairs), first_triangle});
      pairs_ += pairs;
      return pending_.back().child;
    };
    return build_bvh(references_.emplace_back(references_of(primitives)), origin,
                     {max_leaf_size, encode}, result_.nodes);
  }

  void write_leaves(const MeshBvhs* earlier) {
    std::vector<float>& leaves = result_.leaves;
    const size_t size = 2 * TriangleLeaf::rows * pairs_ + spare_floats;
    reserve_huge_pages(leaves, size);
    if (earlier != nullptr)
      leaves.assign(earlier->leaves.data(), earlier->leaves.data() + earlier->prototype_leaves);
    leaves.resize(size, std::numeric_limits<float>::quiet_NaN());
    tbb::parallel_for(size_t{0}, pending_.size(), [&](size_t k) {
      const auto& [references, child, first_triangle] = pending_[k];
      const size_t row = TriangleLeaf(leaves.data(), child).size();
      float* column = &leaves[TriangleLeaf::offset_of(child)];
      for (const BvhReference& reference : references) {
        for (size_t corner = 0; corner < 3; ++corner) {
          const Vec3f position = arrays_.positions[arrays_.triangles[reference.id][corner]];
          for (int axis = 0; axis < 3; ++axis) column[(3 * axis + corner) * row] = position[axis];
        }
        column[TriangleLeaf::face_row * row] = std::bit_cast<float>(reference.id - first_triangle);
        column[TriangleLeaf::tag_row * row] = std::bit_cast<float>(reference.owner);
        ++column;
      }
    });
  }

  const compile::Geometry& geometry_;
  kernel::MeshArrays arrays_;
  MeshBvhs result_;
  std::vector<std::vector<BvhReference>> references_;
  std::vector<PendingLeaf> pending_;
  size_t pairs_ = 0;
};

}  // namespace

MeshBvhs build_mesh_bvhs(const compile::Geometry& geometry, const MeshBvhs* earlier) {
  return MeshBvhBuilder(geometry).build(earlier);
}

}  // namespace lancer::cpu
