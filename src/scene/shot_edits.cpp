#include "scene/shot_edits.h"

#include <map>

#include "scene/apply_shot.h"
#include "scene/graft.h"
#include "scene/parts.h"

namespace lancer::scene {
namespace {

/// Swatches number their tables alike, so equal ones are equal item by item.
bool are_same(const Description& a, const Description& b) {
  return std::ranges::equal(a.materials, b.materials) &&
         std::ranges::equal(a.texture_maps, b.texture_maps) &&
         std::ranges::equal(a.conductors, b.conductors) &&
         std::ranges::equal(a.textures, b.textures, {}, &Texture::image, &Texture::image);
}

bool differs_only_in_materials(const Description& a, const Description& b) {
  const auto is_alike = [](const Object& x, const Object& y) {
    return x.parent_from_object == y.parent_from_object && x.content.index() == y.content.index();
  };
  return std::ranges::equal(a.objects, b.objects, is_alike) &&
         std::ranges::equal(a.lights, b.lights) && a.background == b.background && a.fog == b.fog &&
         a.atmosphere == b.atmosphere && a.light_model == b.light_model &&
         a.defaults.shutter == b.defaults.shutter;
}

class EditMatcher {
 public:
  EditMatcher(const Description& bare, const Description& edited)
      : bare_(bare),
        edited_(edited),
        original_(worn_finishes(bare)),
        wanted_(worn_finishes(edited)),
        parents_(parents_of(bare)) {}

  std::optional<Shot> match() const {
    Shot shot = edited_.shot;
    const Description unedited = with(shot);
    if (!differs_only_in_materials(unedited, edited_)) return std::nullopt;
    std::map<Id<Material>, std::vector<ObjectId>> by_material;
    const std::vector<ObjectId> changed = unlike_edited(unedited);
    for (const ObjectId id : changed) by_material[wanted_[id.index].front].push_back(id);

    size_t left = changed.size();
    for (const auto& [material, shapes] : by_material) {
      left -= shapes.size();
      const auto suits = [&](bool by_name) {
        Shot tried = shot;
        const auto swatch = swatch_of(edited_, material);
        for (const ObjectId id : shapes)
          set_finish(tried, {.parts = query_for(id, by_name), .swatch = swatch});
        if (unlike_edited(with(tried)).size() != left) return false;
        shot = std::move(tried);
        return true;
      };
      if (!suits(false) && !suits(true)) return std::nullopt;
    }
    return shot;
  }

 private:
  static std::vector<ObjectId> parents_of(const Description& scene) {
    std::vector<ObjectId> parents(scene.objects.size());
    for (uint32_t i = 0; i < scene.objects.size(); ++i) {
      if (const auto* group = std::get_if<Group>(&scene.objects[{i}].content)) {
        for (const ObjectId child : group->children) parents[child.index] = {i};
      }
    }
    return parents;
  }

  PartQuery query_for(ObjectId shape, bool by_name) const {
    for (ObjectId id = shape; by_name && id; id = parents_[id.index]) {
      if (!bare_.objects[id].name.empty())
        return {.name = bare_.objects[id].name, .is_optional = true};
    }
    return color_query(bare_.materials[original_[shape.index].front]);
  }

  Description with(const Shot& shot) const {
    Description scene = bare_;
    apply_shot(scene, shot, {}, [](const std::string& /*warning*/) {});
    return scene;
  }

  std::vector<ObjectId> unlike_edited(const Description& scene) const {
    const std::vector<Finish> worn = worn_finishes(scene);
    std::map<std::pair<Id<Material>, Id<Material>>, bool> known;
    const auto is_same = [&](Id<Material> own, Id<Material> wanted) {
      if (!own || !wanted) return own == wanted;
      const auto [entry, is_new] = known.try_emplace({own, wanted});
      if (is_new) entry->second = are_same(*swatch_of(scene, own), *swatch_of(edited_, wanted));
      return entry->second;
    };
    std::vector<ObjectId> unlike;
    for (uint32_t i = 0; i < worn.size(); ++i) {
      if (scene.objects[{i}].is_shape() &&
          !(is_same(worn[i].front, wanted_[i].front) && is_same(worn[i].back, wanted_[i].back)))
        unlike.push_back({i});
    }
    return unlike;
  }

  const Description& bare_;
  const Description& edited_;
  std::vector<Finish> original_, wanted_;
  std::vector<ObjectId> parents_;
};

}  // namespace

std::shared_ptr<const Description> swatch_of(const Description& scene, Id<Material> id) {
  auto swatch = std::make_shared<Description>();
  const Material material = imported_material(scene, id, *swatch);
  swatch->materials[Description::default_material] = material;
  return swatch;
}

std::optional<Shot> shot_with_edits(Description bare, Description edited) {
  unshare_objects(bare);
  unshare_objects(edited);
  return EditMatcher(bare, edited).match();
}

void set_finish(Shot& shot, Restyling restyling) {
  std::erase_if(shot.restylings,
                [&](const Restyling& each) { return each.is_for(restyling.parts); });
  if (restyling.preset || restyling.new_color || restyling.swatch)
    shot.restylings.push_back(std::move(restyling));
}

}  // namespace lancer::scene
