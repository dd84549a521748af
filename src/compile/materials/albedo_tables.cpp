#include "compile/materials/albedo_tables.h"

#include <vector>

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "kernel/bsdf/fresnel.h"
#include "kernel/bsdf/sheen.h"
#include "math/random.h"

namespace lancer::compile {
namespace {

using kernel::AlbedoTables;
using Albedo = kernel::MicrofacetAlbedo<float>;
using Roughness = kernel::Roughness<float>;

constexpr int cosines = AlbedoTables::cosines, roughnesses = AlbedoTables::roughnesses;
constexpr int cells = roughnesses * cosines;

/// From 0 to 1, along the axis of a table on which each entry is `stride` after the last.
float place_of(int index, int stride, int count) {
  return static_cast<float>(index / stride % count) /
         static_cast<float>(count - 1);  // NOLINT(bugprone-integer-division)
}

Vec3f direction_of(float root_cosine, float along_tangent = 1) {
  const float cosine = std::max(1e-4F, square(root_cosine));
  const float sine = std::sqrt(1 - square(cosine));
  return {sine * along_tangent, sine * std::sqrt(1 - square(along_tangent)), cosine};
}

struct Cell {
  kernel::Facets<float> facets;
  Vec3f wo;

  Cell(const Roughness& surface, Vec3f direction) : facets(surface.facets()), wo(direction) {
    facets.alpha_y = std::max(1e-6F, square(surface.roughness));
    facets.alpha_x = std::max(facets.alpha_x, facets.alpha_y);
  }

  /// Calls `add(half, share)` for facets spread as they are sampled. The points crowd towards the
  /// steep facets, which are few but lose the most light.
  template <class Add>
  void for_facets(int count, Add add) const {
    for (int i = 0; i < count; ++i) {
      const Vec2 u = lattice_point(i, count, {0.5, 0.5});
      add(facets.sample(wo, narrow(Vec2{1 - square(u.x), u.y})), 2 * u.x / count);
    }
  }

  double reflected(Vec3f half) const {
    const Vec3f wi = reflect(-wo, half);
    return wi.z > 0 ? facets.sample_weight(wo, wi, half) : 0;
  }

  Albedo reflection_albedo(int count) const {
    double total = 0;
    double grazing = 0;
    for_facets(count, [&](Vec3f half, double share) {
      const double escaping = share * reflected(half);
      total += escaping;
      grazing += escaping * kernel::schlick(black, dot(wo, half)).r;
    });
    return {static_cast<float>(std::min(total, 1.0)),
            static_cast<float>(std::min({grazing, total, 1.0}))};
  }
};

template <class Compute>
auto tabulate(int count, Compute compute) {
  std::vector<decltype(compute(0))> table(count);
  // Isolated, so that a waiting thread takes no other task that would ask for this table again.
  tbb::this_task_arena::isolate(
      [&] { tbb::parallel_for(0, count, [&](int i) { table[i] = compute(i); }); });
  return table;
}

Vec3f direction_of_cell(int index) { return direction_of(place_of(index, 1, cosines)); }
float roughness_of_cell(int index) { return place_of(index, cosines, roughnesses); }

float dielectric_albedo(int index) {
  const Cell cell({roughness_of_cell(index)}, direction_of_cell(index));
  const float contrast =
      AlbedoTables::widest_contrast * (2 * place_of(index, cells, AlbedoTables::indices) - 1);
  double total = 0;
  cell.for_facets(144, [&](Vec3f half, double share) {
    const auto [fresnel, bent] = kernel::refract(-cell.wo, half, (1 + contrast) / (1 - contrast));
    total +=
        share * (fresnel * cell.reflected(half) +
                 (bent.z < 0 ? (1 - fresnel) * cell.facets.sample_weight(cell.wo, bent, half) : 0));
  });
  return static_cast<float>(std::max(total, 0.05));
}

float sheen_albedo(int index) {
  constexpr int count = 610;
  double total = 0;
  for (int i = 0; i < count; ++i) {
    // Crowded towards the horizon, where smooth fibres send their light.
    const Vec2 u = lattice_point(i, count, {0.5, 0.5});
    const Vec3f wi = narrow(uniform_cone({1 - square(u.x), u.y / 2}, 1));
    total += 4 * pi * u.x / count * wi.z *
             kernel::charlie_sheen(direction_of_cell(index), wi, roughness_of_cell(index));
  }
  return static_cast<float>(total);
}

/// Of the table as it is interpolated, so that the terms built on both add up exactly.
Albedo average_albedo(const AlbedoTables& tables, const Roughness& surface) {
  constexpr int steps = 610;
  double total = 0;
  double grazing = 0;
  for (int i = 0; i < steps; ++i) {
    const Vec2 u = lattice_point(i, steps, {0.5, 0.5});
    const Albedo albedo = tables.reflection(narrow(uniform_cone({1 - u.x, u.y / 4}, 1)), surface);
    total += 2 * u.x * albedo.total / steps;
    grazing += 2 * u.x * albedo.grazing / steps;
  }
  return {static_cast<float>(total), static_cast<float>(grazing)};
}

template <int models>
void add_gloss(AlbedoTables& tables) {
  const auto model_of = [](int index, int stride) {
    return std::floor(static_cast<float>(index) / static_cast<float>(stride));
  };
  static const auto gloss = tabulate(models * cells, [&](int i) {
    return Cell({roughness_of_cell(i), 0, model_of(i, cells)}, direction_of_cell(i))
        .reflection_albedo(610);
  });
  tables.reflection_table = gloss;
  static const auto average = tabulate(models * roughnesses, [&](int i) {
    return average_albedo(tables, {place_of(i, 1, roughnesses), 0, model_of(i, roughnesses)});
  });
  tables.average_table = average;
}

void add_anisotropy(AlbedoTables& tables) {
  constexpr auto axes = AlbedoTables::anisotropic_axes;
  constexpr int directions = axes[2] * axes[3];
  const auto surface_of = [&](int sheet) {
    // Just above 0, so that this table is the one that is averaged.
    return Roughness{place_of(sheet, axes[1], axes[0]),
                     std::max(place_of(sheet, 1, axes[1]), 1e-6F)};
  };
  static const auto gloss = tabulate(axes[0] * axes[1] * directions, [&](int i) {
    return Cell(surface_of(i / directions),
                direction_of(place_of(i, 1, axes[3]), place_of(i, axes[3], axes[2])))
        .reflection_albedo(233);
  });
  tables.anisotropic_table = gloss;
  static const auto average =
      tabulate(axes[0] * axes[1], [&](int i) { return average_albedo(tables, surface_of(i)); });
  tables.anisotropic_average_table = average;
}

}  // namespace

AlbedoTables albedo_tables(const AlbedoNeeds& needs) {
  AlbedoTables tables;
  if (needs.gloss) needs.other_models ? add_gloss<3>(tables) : add_gloss<1>(tables);
  if (needs.anisotropy) add_anisotropy(tables);
  if (needs.rough_glass) {
    static const auto glass = tabulate(AlbedoTables::indices * cells, dielectric_albedo);
    tables.dielectric_table = glass;
  }
  if (needs.sheen) {
    static const auto sheen = tabulate(cells, sheen_albedo);
    tables.sheen_table = sheen;
  }
  return tables;
}

}  // namespace lancer::compile
