#include "compile/materials/albedo_tables.h"

#include <vector>

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "kernel/bsdf/fresnel.h"
#include "kernel/bsdf/microfacet.h"
#include "math/random.h"

namespace lancer::compile {
namespace {

using kernel::AlbedoTables;
using Albedo = kernel::MicrofacetAlbedo<float>;

constexpr int cells = AlbedoTables::roughnesses * AlbedoTables::cosines;

struct Cell {
  kernel::Ggx<double> facets;
  Vec3 wo;

  explicit Cell(int index) {
    const int row = index % cells / AlbedoTables::cosines;
    const double cosine =
        std::max(1e-4, square(index % AlbedoTables::cosines / (AlbedoTables::cosines - 1.0)));
    facets = {std::max(1e-6, square(row / (AlbedoTables::roughnesses - 1.0)))};
    wo = {std::sqrt(1 - square(cosine)), 0, cosine};
  }

  /// Calls `add(half, share)` for facets spread over those that `wo` sees. The points crowd
  /// towards the steep facets, which are few but lose the most light.
  template <class Add>
  void for_visible_facets(int count, Add add) const {
    for (int i = 0; i < count; ++i) {
      const Vec2 u = lattice_point(i, count, {0.5, 0.5});
      add(facets.sample_visible(wo, {1 - square(u.x), u.y}), 2 * u.x / count);
    }
  }

  double escaping(double cos_i) const { return cos_i > 0 ? facets.unshadowed(wo.z, cos_i) : 0; }
};

template <class T, class Compute>
std::vector<T> tabulate(int count, Compute compute) {
  std::vector<T> table(count);
  // Isolated, so that a waiting thread takes no other task that would ask for this table again.
  tbb::this_task_arena::isolate(
      [&] { tbb::parallel_for(0, count, [&](int i) { table[i] = compute(i); }); });
  return table;
}

Albedo reflection_albedo(int index) {
  const Cell cell(index);
  double total = 0;
  double grazing = 0;
  cell.for_visible_facets(610, [&](Vec3 half, double share) {
    const double escaping = share * cell.escaping(reflect(-cell.wo, half).z);
    total += escaping;
    grazing += escaping * kernel::schlick(black, dot(cell.wo, half)).r;
  });
  return {static_cast<float>(std::min(total, 1.0)), static_cast<float>(grazing)};
}

float dielectric_albedo(int index) {
  const Cell cell(index);
  const int sheet = index / cells;
  const double contrast =
      AlbedoTables::widest_contrast * (2.0 * sheet / (AlbedoTables::indices - 1) - 1);
  double total = 0;
  cell.for_visible_facets(144, [&](Vec3 half, double share) {
    const auto [fresnel, bent] = kernel::refract(-cell.wo, half, (1 + contrast) / (1 - contrast));
    total += share * (fresnel * cell.escaping(reflect(-cell.wo, half).z) +
                      (1 - fresnel) * cell.escaping(-bent.z));
  });
  return static_cast<float>(std::max(total, 0.05));
}

/// Of the table as it is interpolated, so that the terms built on both add up exactly.
Albedo average_albedo(const AlbedoTables& tables, int row) {
  constexpr int steps = 500;
  double total = 0;
  double grazing = 0;
  for (int i = 0; i < steps; ++i) {
    const double cosine = (i + 0.5) / steps;
    const Albedo albedo = tables.reflection<float>(cosine, row / (AlbedoTables::roughnesses - 1.0));
    total += 2 * cosine * albedo.total / steps;
    grazing += 2 * cosine * albedo.grazing / steps;
  }
  return {static_cast<float>(total), static_cast<float>(grazing)};
}

}  // namespace

AlbedoTables albedo_tables(bool with_gloss, bool with_glass) {
  AlbedoTables tables;
  if (with_gloss) {
    static const auto gloss = tabulate<Albedo>(cells, reflection_albedo);
    tables.reflection_table = gloss;
    static const auto average = tabulate<Albedo>(
        AlbedoTables::roughnesses, [&](int row) { return average_albedo(tables, row); });
    tables.average_table = average;
  }
  if (with_glass) {
    static const auto glass = tabulate<float>(AlbedoTables::indices * cells, dielectric_albedo);
    tables.dielectric_table = glass;
  }
  return tables;
}

}  // namespace lancer::compile
