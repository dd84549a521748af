#pragma once

#include "base/diagnostics.h"
#include "lancer/lancer.h"
#include "scene/description.h"

namespace lancer {

struct Scene::Content {
  scene::Description description;
  std::shared_ptr<const Source> source = std::make_shared<Source>(Source{"the scene"});
  std::string warnings;
};

}  // namespace lancer
