#include <map>

#include <fmt/ranges.h>

#include "base/overloaded.h"
#include "base/parallel.h"
#include "base/text.h"
#include "commands.h"
#include "compile/geometry/geometry.h"
#include "formats/load.h"
#include "scene/stage.h"

namespace lancer::cli {
namespace {

/// How many there are of each kind of thing, by the singular and plural of its name.
using Name = std::pair<std::string_view, std::string_view>;
using Counts = std::map<Name, uint64_t>;

std::string listed(const Counts& counts, std::string_view if_none) {
  std::vector<std::string> phrases;
  for (const auto& [name, count] : counts)
    phrases.push_back(counted(count, name.first, name.second));
  return phrases.empty() ? std::string(if_none) : fmt::format("{}", fmt::join(phrases, ", "));
}

Counts count_objects(const scene::Description& description, uint64_t& triangles) {
  constexpr std::array<std::string_view, 4> operations{"", "union", "intersection", "difference"};
  const Overloaded name_of{[&](const scene::Group& group) {
                             return Name{operations[static_cast<size_t>(group.operation)], {}};
                           },
                           [](scene::Sphere) { return Name{"sphere", {}}; },
                           [](scene::Box) { return Name{"box", "boxes"}; },
                           [](scene::Cone) { return Name{"cylinder", {}}; },
                           [](scene::Torus) { return Name{"torus", "tori"}; },
                           [](scene::Disk) { return Name{"disk", {}}; },
                           [](scene::Plane) { return Name{"plane", {}}; },
                           [&](Id<scene::Mesh> mesh) {
                             triangles += description.meshes[mesh].triangles.size();
                             return Name{"mesh", "meshes"};
                           },
                           [](const auto&) { return Name{}; }};
  Counts counts;
  traverse(description, placed_root(description),
           [&](const scene::Placed& /*placed*/, const scene::Object& object) {
             if (const Name name = std::visit(name_of, object.content); !name.first.empty())
               ++counts[name];
             return true;
           });
  return counts;
}

Counts count_lights(const scene::Stage& stage) {
  constexpr std::array<std::string_view, 5> kinds{"ambient light", "directional light",
                                                  "point light", "spot light", "environment light"};
  Counts counts;
  for (const scene::Light& light : stage.lights)
    ++counts[{kinds[static_cast<size_t>(light.kind)], {}}];
  return counts;
}

/// Loading has only read the headers of the large ones.
void require_readable_images(const scene::Description& description) {
  for_each_job(description.textures.size(), [&](size_t i) {
    description.textures[{static_cast<uint32_t>(i)}].image->for_each_band(
        [](const Bitmap& /*band*/, int /*top*/) {});
  });
}

std::string point_text(Vec3 p) { return fmt::format("({:g}, {:g}, {:g})", p.x, p.y, p.z); }

std::string camera_text(const std::optional<scene::View>& view) {
  if (!view) return "none; the scene is framed whole";
  const scene::Camera& camera = view->camera;
  return fmt::format("{}x{} at {}, {}", camera.size.width, camera.size.height,
                     point_text(view->world_from_camera.origin),
                     camera.orthographic_height
                         ? "orthographic"
                         : fmt::format("{:.4g} degrees", degrees(camera.field_of_view)));
}

}  // namespace

LoadedScene load_and_report(const std::filesystem::path& path, const LoadOptions& options) {
  Diagnostics diagnostics;
  const auto report = [&] { fmt::print(stderr, "{}", to_string(diagnostics)); };
  try {
    LoadedScene loaded = load_with_source(path, diagnostics, options);
    report();
    return loaded;
  } catch (const Error&) {
    report();
    throw;
  }
}

int run(const CheckCommand& command) {
  const scene::Description description = load_and_report(command.scene, command.load).description;
  require_readable_images(description);
  const scene::Stage stage = scene::find_stage(description);
  const Bounds bounds = compile::compile_geometry(description, {}).bounds;
  uint64_t triangles = 0;
  fmt::print("objects    {}\n", listed(count_objects(description, triangles), "none"));
  fmt::print("triangles  {}\n", triangles);
  fmt::print("materials  {}\n", description.materials.size() - 1);
  fmt::print("textures   {}\n", description.textures.size());
  fmt::print("lights     {}\n",
             listed(count_lights(stage), stage.has_emitter && !description.studio_up
                                             ? "only emitters"
                                             : "none; the studio's are used"));
  fmt::print("camera     {}\n", camera_text(stage.view));
  if (!bounds.is_empty())
    fmt::print("bounds     {} to {}\n", point_text(bounds.low), point_text(bounds.high));
  return exit_done;
}

}  // namespace lancer::cli
