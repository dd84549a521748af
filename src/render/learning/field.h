#pragma once

#include <memory>

#include "render/learning/cell.h"

namespace lancer::render {

/// Owns the arrays that a `kernel::Guide` views.
struct GuideTables {
  std::vector<kernel::GuideNode<float>> nodes;
  std::vector<kernel::GuideCell<float>> cells;
  std::vector<kernel::GuideLobes<float, kernel::scatter_lobe_count>> scatter_lobes;
  std::vector<kernel::GuideLobes<float, kernel::sky_lobe_count>> sky_lobes;
  std::vector<kernel::LightVisibility<float>> light_visibility;
  std::vector<float> scattered_light;
};

/// The tree of cells. It grows where paths go most.
class Field {
 public:
  Field() : leaves_{&root_} {}
  Field(const Field&) = delete;
  Field& operator=(const Field&) = delete;

  /// The observations name the cells of the last `tables`. `dark` is the guide's.
  void learn(std::span<const std::vector<Observation>> observations, double dark);

  GuideTables tables() const;
  /// Of the last observations: see `Cell`.
  double pixel_errors() const;

 private:
  struct Node {
    Cell cell;
    uint32_t axis = 0;
    float split = 0;
    std::unique_ptr<std::array<Node, 2>> children;
  };

  static void grow(Node& node, Cell::Observations observations, double dark);
  void flatten();
  template <size_t count>
  void fit(LearnedLobes<count> Cell::* which);

  Node root_;
  std::vector<Node*> leaves_;
  std::vector<kernel::GuideNode<float>> nodes_{1};
};

}  // namespace lancer::render
