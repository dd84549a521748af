#include "formats/scn/definitions.h"

#include <set>

#include <fmt/format.h>

#include "base/text.h"

namespace lancer::scn {

using scene::Group;
using scene::Object;
using scene::ObjectId;

bool defines_material(const Object& definition) {
  const auto* group = std::get_if<Group>(&definition.content);
  return group != nullptr && group->children.empty() && definition.finish != scene::Finish{};
}

void Definitions::define(ObjectId definition) {
  const Object& object = description_.objects[definition];
  if (!by_name_.try_emplace(lower_case(object.name), definition).second) {
    diagnostics_.error(source_, object.source,
                       fmt::format("'{}' is already defined; choose another name", object.name));
  }
}

ObjectId Definitions::use(Object use, ObjectId owner) {
  const ObjectId definition = find(use.name);
  if (definition && !apply(definition, use, owner)) return {};
  // A forward Use takes its place now, since the order of a Difference's operands matters.
  const bool in_group = std::holds_alternative<Group>(description_.objects[owner].content);
  const ObjectId id =
      in_group ? description_.add(std::move(use), owner) : description_.objects.add(std::move(use));
  if (!definition) forward_uses_.push_back({id, owner});
  return id;
}

void Definitions::resolve_forward_uses() {
  std::set<ObjectId> spent;
  std::set<ObjectId> owners;
  for (const auto [id, owner] : forward_uses_) {
    Object& use = description_.objects[id];
    const ObjectId definition = find(use.name);
    if (!definition) {
      report_undefined(use);
    } else if (!apply(definition, use, owner)) {
      spent.insert(id);
      owners.insert(owner);
    }
  }
  for (const ObjectId owner : owners) {
    if (auto* group = std::get_if<Group>(&description_.objects[owner].content)) {
      std::erase_if(group->children, [&](ObjectId child) { return spent.contains(child); });
    }
  }
}

ObjectId Definitions::find(const std::string& name) const {
  const auto found = by_name_.find(lower_case(name));
  return found == by_name_.end() ? ObjectId{} : found->second;
}

bool Definitions::apply(ObjectId definition, Object& use, ObjectId owner) {
  Object& around = description_.objects[owner];
  if (defines_material(description_.objects[definition])) {
    const scene::Finish finish = description_.objects[definition].finish;
    around.finish = {finish.front.value_or(around.finish.front),
                     finish.back.value_or(around.finish.back)};
    return false;
  }
  if (!std::holds_alternative<Group>(around.content)) {
    diagnostics_.error(
        source_, use.source,
        fmt::format("'{}' is an object, and only a material can be used here", use.name));
    return false;
  }
  std::get<Group>(use.content).children.push_back(definition);
  return true;
}

void Definitions::report_undefined(const Object& use) {
  std::vector<std::string_view> names;
  names.reserve(by_name_.size());
  for (const auto& [key, id] : by_name_) names.emplace_back(description_.objects[id].name);
  std::ranges::sort(names);
  diagnostics_.error(source_, use.source,
                     fmt::format("there is no <Define name=\"{}\">{}", use.name,
                                 names.empty() ? ""
                                               : fmt::format("; the nearest is '{}'",
                                                             nearest_word(use.name, names))));
}

}  // namespace lancer::scn
