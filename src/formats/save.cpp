#include "formats/save.h"

#include <fmt/format.h>

#include "base/files.h"
#include "base/text.h"
#include "formats/scn/patch.h"

namespace lancer {

std::string save_scene(const LoadedScene& original, const scene::Description& edited,
                       const std::filesystem::path& target) {
  if (lower_case(target.extension().string()) != ".scn" && target != original.source.path)
    throw Error(fmt::format("cannot write {}: a scene's name must end in .scn", target.string()));
  std::string text = scn::patched_text(original, edited, target);
  write_whole_file(target, {reinterpret_cast<const unsigned char*>(text.data()), text.size()});
  return text;
}

}  // namespace lancer
