#include "formats/scn/material_layout.h"

#include <algorithm>

namespace lancer::scn {
namespace {

MaterialPart& part_at(MaterialPart& root, std::string_view path) {
  MaterialPart* part = &root;
  while (!path.empty()) {
    const std::string_view tag = path.substr(0, path.find('/'));
    path.remove_prefix(std::min(path.size(), tag.size() + 1));
    const auto found = std::ranges::find(part->children, tag, &MaterialPart::tag);
    part =
        found == part->children.end() ? &part->children.emplace_back(MaterialPart{tag}) : &*found;
  }
  return *part;
}

}  // namespace

const MaterialPart& material_layout() {
  static const MaterialPart layout = [] {
    MaterialPart root;
    for (const scene::MaterialParameter& parameter : scene::material_parameters())
      part_at(root, parameter.element).values.push_back(&parameter);
    for (const scene::MapSlot& slot : scene::map_slots()) part_at(root, slot.element).map = &slot;
    return root;
  }();
  return layout;
}

}  // namespace lancer::scn
