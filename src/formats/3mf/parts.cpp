#include "formats/3mf/parts.h"

#include <fmt/format.h>

#include "base/error.h"
#include "base/parallel.h"
#include "formats/hierarchy.h"

namespace lancer::three_mf {
namespace {

std::string root_name_of(const Package& package) {
  std::string name;
  if (package.has("_rels/.rels")) {
    package.parse("_rels/.rels", [&](const Tag& tag, std::string_view /*parent*/) {
      if (name.empty() && tag.text("Type").ends_with("/3dmodel")) name = tag.text("Target");
    });
  }
  return name.empty() ? "3D/3dmodel.model" : name;
}

}  // namespace

ModelParts::ModelParts(const Package& package) {
  std::vector<std::pair<std::string, ModelPart*>> wanted;
  const auto want = [&](const std::string& name) {
    if (name.empty()) return;
    const auto [entry, is_new] = parts_.try_emplace(Package::normal_name(name));
    if (is_new) wanted.emplace_back(name.substr(name.starts_with('/') ? 1 : 0), &entry->second);
  };
  const std::string root_name = root_name_of(package);
  root_name_ = Package::normal_name(root_name);
  for (want(root_name); !wanted.empty();) {
    const auto wave = std::exchange(wanted, {});
    for_each_job(wave.size(),
                 [&](size_t i) { *wave[i].second = read_model_part(package, wave[i].first); });
    for (const auto& [name, part] : wave) {
      for (const auto& [id, object] : part->objects) {
        for (const Component& component : object.components) want(component.path);
      }
    }
    if (wave[0].second != &root()) continue;
    for (const Component& item : root().items) want(item.path);
  }
  check_hierarchy();
}

ModelParts::Found ModelParts::find(const ModelPart& owner, const Component& component) const {
  const ModelPart& part =
      component.path.empty() ? owner : parts_.at(Package::normal_name(component.path));
  const auto found = part.objects.find(component.id);
  if (found == part.objects.end())
    throw Error(fmt::format("its object {} is used, but does not exist", component.id));
  return {part, found->second};
}

bool ModelParts::has_beams() const {
  return std::ranges::any_of(parts_, [](const auto& entry) { return entry.second.has_beams; });
}

void ModelParts::check_hierarchy() const {
  // The first node is the build.
  std::map<const Object*, uint32_t> node_of;
  std::vector<uint32_t> ids{0};
  for (const auto& [name, part] : parts_) {
    for (const auto& [id, object] : part.objects) {
      node_of[&object] = static_cast<uint32_t>(ids.size());
      ids.push_back(id);
    }
  }
  std::vector<std::vector<uint32_t>> children(ids.size());
  const auto link = [&](uint32_t node, const ModelPart& part, const std::vector<Component>& uses) {
    for (const Component& use : uses) children[node].push_back(node_of.at(&find(part, use).object));
  };
  link(0, root(), root().items);
  for (const auto& [name, part] : parts_) {
    for (const auto& [id, object] : part.objects)
      link(node_of.at(&object), part, object.components);
  }
  if (const auto fault = find_hierarchy_fault(children)) {
    throw Error(fmt::format("its {} {}",
                            fault->node == 0 ? "build" : fmt::format("object {}", ids[fault->node]),
                            fault->complaint));
  }
}

}  // namespace lancer::three_mf
