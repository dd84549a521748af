#include "formats/gltf/primitive.h"

#include <numeric>

#include <fmt/format.h>

#include "base/limits.h"
#include "base/parallel.h"
#include "base/text.h"
#include "formats/gltf/draco.h"
#include "formats/mesh/faces.h"

namespace lancer::gltf {
namespace {

constexpr size_t max_uv_sets = 4;

/// Exporters write NaN for a normal that they could not find.
float sound(double value) {
  return std::abs(value) <= limits::magnitude ? static_cast<float>(value) : 0;
}

Vec3f to_vec3f(const std::array<double, 4>& v) { return {sound(v[0]), sound(v[1]), sound(v[2])}; }
Vec2f to_vec2f(const std::array<double, 4>& v) { return {sound(v[0]), sound(v[1])}; }
Rgba to_rgba(const std::array<double, 4>& v) {
  return {{sound(v[0]), sound(v[1]), sound(v[2])}, sound(v[3])};
}

std::vector<Corners> triangles_of(std::span<const uint32_t> indices, Topology topology) {
  std::vector<Corners> triangles;
  if (topology < Topology::triangles) return triangles;
  const size_t step = topology == Topology::triangles ? 3 : 1;
  triangles.reserve(indices.size() / step);
  for (size_t i = 0; i + 2 < indices.size(); i += step) {
    const size_t turn = topology == Topology::strip ? i % 2 : 0;
    triangles.push_back(
        {indices[topology == Topology::fan ? 0 : i], indices[i + 1 + turn], indices[i + 2 - turn]});
  }
  return triangles;
}

/// The attributes of one primitive, at the vertices that it uses.
class Vertices {
 public:
  Vertices(const File& file, Buffers& buffers, Json primitive)
      : file_(file), buffers_(buffers), primitive_(primitive), own_(primitive["attributes"]) {
    if (const Json extension = primitive.extension("KHR_draco_mesh_compression"))
      draco_.emplace(extension, buffers);
    if (const auto positions = find(own_, "POSITION", 3, 3)) count_ = positions->bounded().size();
  }

  /// Into the vertices that are kept. `places` is room to work in, and is left all 0.
  std::vector<uint32_t> renumbered_indices(std::vector<uint32_t>& places) {
    std::vector<uint32_t> indices = given_indices();
    if (places.size() < count_) places.resize(count_);
    for (uint32_t& index : indices) {
      if (places[index] == 0) {
        used_.push_back(index);
        places[index] = static_cast<uint32_t>(used_.size());
      }
      index = places[index] - 1;
    }
    for (const uint32_t index : used_) places[index] = 0;
    return indices;
  }

  scene::Mesh mesh() const {
    scene::Mesh mesh{.positions = gather(find(own_, "POSITION", 3, 3),
                                         [](const auto& v) { return Vec3{v[0], v[1], v[2]}; }),
                     .normals = gather(find(own_, "NORMAL", 3, 3), [](const auto& v) {
                       return narrow(normalize_or(widen(to_vec3f(v)), {}));
                     })};
    try {
      require_sound_positions(mesh.positions);
    } catch (const Error&) {
      own_["POSITION"].fail("has a vertex that is infinite, huge or not a number");
    }
    if (!mesh.normals.empty()) {
      mesh.tangents = gather(find(own_, "TANGENT", 3, 4), [](const auto& v) {
        return Tangent{to_vec3f(v), v[3] < 0 ? -1.0F : 1.0F};
      });
    }
    for (std::vector<Vec2f>& set : uv_sets(own_, max_uv_sets))
      (mesh.uvs.empty() ? mesh.uvs : mesh.more_uvs.emplace_back()) = std::move(set);
    if (std::optional<Accessor> colors = find(own_, "COLOR_0", 3, 4)) {
      colors->normalize();
      mesh.colors = gather(colors, [has_alpha = colors->width() == 4](const auto& v) {
        const auto [rgb, alpha] = to_rgba(v);
        return Rgba{min(white, max(black, rgb)), has_alpha ? std::clamp(alpha, 0.0F, 1.0F) : 1};
      });
    }
    return mesh;
  }

  /// A target cannot change what the mesh lacks.
  scene::MorphTarget target(Json attributes, const scene::Mesh& mesh) const {
    scene::MorphTarget target{.positions = gather(find(attributes, "POSITION", 3, 3), to_vec3f)};
    if (!mesh.normals.empty()) target.normals = gather(find(attributes, "NORMAL", 3, 3), to_vec3f);
    if (!mesh.tangents.empty())
      target.tangents = gather(find(attributes, "TANGENT", 3, 4), to_vec3f);
    if (!mesh.uvs.empty()) target.uv_sets = uv_sets(attributes, 1 + mesh.more_uvs.size());
    if (!mesh.colors.empty()) target.colors = gather(find(attributes, "COLOR_0", 3, 4), to_rgba);
    return target;
  }

  std::vector<scene::Influence> influences() const {
    std::vector<std::pair<Accessor, Accessor>> sets;
    while (true) {
      std::optional<Accessor> joints = find(own_, fmt::format("JOINTS_{}", sets.size()), 1, 4);
      std::optional<Accessor> weights = find(own_, fmt::format("WEIGHTS_{}", sets.size()), 1, 4);
      if (!joints || !weights) break;
      weights->normalize();
      sets.emplace_back(std::move(*joints), std::move(*weights));
    }
    std::vector<scene::Influence> influences;
    influences.reserve(4 * sets.size() * used_.size());
    for (const uint32_t vertex : used_) {
      for (const auto& [joints, weights] : sets) {
        const std::array joint = joints.get<4>(vertex);
        const std::array weight = weights.get<4>(vertex);
        for (size_t k = 0; k < 4; ++k) {
          influences.push_back(
              {joint[k] >= 0 && joint[k] < no_index ? static_cast<uint32_t>(joint[k]) : no_index,
               std::max(0.0F, sound(weight[k]))});
        }
      }
    }
    return influences;
  }

 private:
  std::optional<Accessor> find(Json attributes, const std::string& name, size_t min_width,
                               size_t max_width) const {
    if (!attributes[name]) return std::nullopt;
    const Json entry = attributes[name].in(file_["accessors"]);
    std::optional<std::string> packed;
    if (draco_ && attributes.place() == own_.place()) packed = draco_->attribute(name, entry);
    Accessor accessor = packed ? Accessor(entry, min_width, max_width, std::move(*packed))
                               : Accessor(entry, min_width, max_width, buffers_);
    if (accessor.size() < count_) {
      attributes[name].fail(fmt::format("has {} elements, and the primitive has {}",
                                        accessor.size(), counted(count_, "vertex", "vertices")));
    }
    return accessor;
  }

  template <class Convert>
  auto gather(const std::optional<Accessor>& accessor, Convert convert) const
      -> std::vector<decltype(convert(std::array<double, 4>{}))> {
    if (!accessor) return {};
    std::vector<decltype(convert(std::array<double, 4>{}))> values(used_.size());
    for_each_index(used_.size(),
                   [&](size_t i) { values[i] = convert(accessor->get<4>(used_[i])); });
    return values;
  }

  /// Up to the last that is given. One that is skipped is all zeros.
  std::vector<std::vector<Vec2f>> uv_sets(Json attributes, size_t max_sets) const {
    std::vector<std::vector<Vec2f>> sets;
    for (size_t set = 0; set < max_sets; ++set) {
      const auto accessor = find(attributes, fmt::format("TEXCOORD_{}", set), 2, 4);
      if (!accessor) continue;
      sets.resize(set, std::vector<Vec2f>(set > sets.size() ? used_.size() : 0));
      sets.push_back(gather(accessor, to_vec2f));
    }
    return sets;
  }

  std::vector<uint32_t> given_indices() const {
    const Json index = primitive_["indices"];
    const auto checked = [&](double vertex) {
      if (vertex >= 0 && vertex < static_cast<double>(count_)) return static_cast<uint32_t>(vertex);
      index.fail(fmt::format("has the index {}, which is past the {} of its primitive", vertex,
                             counted(count_, "vertex", "vertices")));
    };
    std::vector<uint32_t> indices;
    if (draco_) {
      indices = draco_->indices();
      for (const uint32_t vertex : indices) checked(vertex);
    } else if (index) {
      const Accessor accessor(index.in(file_["accessors"]), 1, 1, buffers_);
      indices.resize(accessor.bounded().size());
      for (size_t i = 0; i < indices.size(); ++i) indices[i] = checked(accessor.get<1>(i)[0]);
    } else {
      indices.resize(count_);
      std::iota(indices.begin(), indices.end(), 0U);
    }
    return indices;
  }

  const File& file_;
  Buffers& buffers_;
  Json primitive_, own_;
  std::optional<DracoMesh> draco_;
  size_t count_ = 0;
  std::vector<uint32_t> used_;
};

}  // namespace

Topology topology_of(Json primitive) {
  const Json mode = primitive["mode"];
  const auto topology = mode ? static_cast<Topology>(mode.index_under(7)) : Topology::triangles;
  // Draco gives a list, even for what was a strip.
  return topology > Topology::triangles && primitive.extension("KHR_draco_mesh_compression")
             ? Topology::triangles
             : topology;
}

scene::Deformable PrimitiveReader::read(Json primitive) {
  Vertices vertices(file_, buffers_, primitive);
  const std::vector<uint32_t> indices = vertices.renumbered_indices(places_);
  scene::Deformable result{.mesh = vertices.mesh(), .influences = vertices.influences()};
  result.mesh.triangles = triangles_of(indices, topology_of(primitive));
  for (const Json target : primitive["targets"].items())
    result.targets.push_back(vertices.target(target, result.mesh));
  return result;
}

}  // namespace lancer::gltf
