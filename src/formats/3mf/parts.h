#pragma once

#include "formats/3mf/model_part.h"

namespace lancer::three_mf {

/// The .model parts that a package's build needs. Their objects form a tree within the limits.
class ModelParts {
 public:
  /// An object, and the part that its ids refer to.
  struct Found {
    const ModelPart& part;
    const Object& object;
  };

  /// Throws `Error` if they do not.
  explicit ModelParts(const Package& package);

  const ModelPart& root() const { return parts_.at(root_name_); }
  /// What a component of `owner` uses.
  Found find(const ModelPart& owner, const Component& component) const;
  bool has_beams() const;

 private:
  void check_hierarchy() const;

  std::string root_name_;
  std::map<std::string, ModelPart> parts_;
};

}  // namespace lancer::three_mf
