#include "scene/validate.h"

#include <fmt/format.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/overloaded.h"
#include "scene/extent.h"
#include "scene/kinds.h"
#include "scene/traverse.h"
#include "scene/validate_looks.h"

namespace lancer::scene {
namespace {

/// What is under an object, found once however often the object is placed.
struct Tally {
  enum class State : uint8_t { unseen, being_counted, counted };
  State state = State::unseen;
  uint64_t objects = 1, lights = 0, shapes = 0;
  /// Those that emit, and those that take their material from around the object.
  uint64_t emitting_triangles = 0, bare_triangles = 0;
  ObjectId open_surface;
};

std::string label(std::string_view kind, const Object& object) {
  return object.name.empty() ? fmt::format("this {}", kind)
                             : fmt::format("the {} '{}'", kind, object.name);
}

double largest_length(const Content& content) {
  return std::visit(
      Overloaded{
          [](Sphere sphere) { return sphere.radius; },
          [](Box box) { return max_component(box.size); },
          [](Cone cone) { return std::max({cone.bottom_radius, cone.top_radius, cone.height}); },
          [](Torus torus) { return std::max(torus.radius, torus.tube_radius); },
          [](Plane plane) { return std::max(plane.width, plane.height); },
          [](Disk disk) { return disk.radius; }, [](const auto& /*other*/) { return 0.0; }},
      content);
}

bool is_open_surface(const Description& scene, const Object& object) {
  if (const auto* plane = std::get_if<Plane>(&object.content)) return !plane->is_infinite();
  if (std::holds_alternative<Disk>(object.content)) return true;
  const auto* mesh = std::get_if<Id<Mesh>>(&object.content);
  return mesh != nullptr && !is_closed(scene.meshes[*mesh].closure);
}

class Validator {
 public:
  Validator(const Description& scene, const Source& source, Diagnostics& diagnostics)
      : scene_(scene), source_(source), diagnostics_(diagnostics), tallies_(scene.objects.size()) {}

  void check_structure() {
    traverse(
        scene_, placed_root(scene_),
        [&](const Placed& placed, const Object& object) { return begin_tally(placed.id, object); },
        [&](const Placed& placed, const Group& group) { end_tally(placed.id, group); });
  }

  void check_frames() {
    std::vector<Bounds> mesh_bounds;
    for (const Mesh& mesh : scene_.meshes) mesh_bounds.push_back(bounds_of(mesh));
    traverse(scene_, placed_root(scene_), [&](const Placed& placed, const Object& object) {
      const Affine& frame = placed.world_from_object;
      const Vec3 scales{length(frame.x), length(frame.y), length(frame.z)};
      if (std::max(max_component(scales), max_magnitude(frame.origin)) <= limits::magnitude &&
          min_component(scales) >= 1 / limits::magnitude && determinant(frame) != 0) {
        check_size(object, max_component(scales), mesh_bounds);
        check_volume(placed, object);
        return true;
      }
      error(object, fmt::format("the frames around {} scale or move it by more than {:g}",
                                label("object", object), limits::magnitude));
      return false;
    });
    // Beside a larger mesh, such a one could not be seen anyway.
    if (largest_mesh_ != nullptr && largest_mesh_size_ < 1 / limits::mesh_size) {
      error(*largest_mesh_, fmt::format("{} measures under {:g}; use a smaller unit",
                                        label("mesh", *largest_mesh_), 1 / limits::mesh_size));
    }
  }

 private:
  void error(const Object& object, std::string message) {
    diagnostics_.error(source_, object.source, std::move(message));
  }

  void check_size(const Object& object, double scale, const std::vector<Bounds>& mesh_bounds) {
    const auto* mesh = std::get_if<Id<Mesh>>(&object.content);
    if (mesh == nullptr) {
      if (scale * largest_length(object.content) > limits::magnitude)
        error(object, fmt::format("its frames make {} larger than {:g}", label("object", object),
                                  limits::magnitude));
      return;
    }
    if (scene_.meshes[*mesh].triangles.empty()) return;
    const Bounds& bounds = mesh_bounds[mesh->index];
    const double size = max_component(bounds.size());
    if (std::max(1.0, scale) * size > limits::mesh_size ||
        scale * bounds.magnitude() > limits::magnitude) {
      error(object,
            fmt::format("{} measures over {:g}, or lies further off than {:g}; use a larger unit",
                        label("mesh", object), limits::mesh_size, limits::magnitude));
    }
    if (scale * size <= largest_mesh_size_) return;
    largest_mesh_ = &object;
    largest_mesh_size_ = scale * size;
  }

  bool begin_tally(ObjectId id, const Object& object) {
    Tally& tally = tallies_[id.index];
    if (tally.state == Tally::State::being_counted) {
      error(object, fmt::format("{} contains a Use of itself", label("Define", object)));
    }
    if (tally.state != Tally::State::unseen) return false;
    const bool is_group = std::holds_alternative<Group>(object.content);
    tally.state = is_group ? Tally::State::being_counted : Tally::State::counted;
    tally.lights = std::holds_alternative<Id<Light>>(object.content) ? 1 : 0;
    tally.shapes = is_group ? 0 : 1;
    if (const auto* mesh = std::get_if<Id<Mesh>>(&object.content)) {
      tally.bare_triangles = scene_.meshes[*mesh].triangles.size();
      paint(tally, object.finish);
    }
    if (is_open_surface(scene_, object)) tally.open_surface = id;
    return true;
  }

  void paint(Tally& tally, Finish finish) const {
    if (scene_.emits(finish)) tally.emitting_triangles += tally.bare_triangles;
    if (finish.front || scene_.emits(finish)) tally.bare_triangles = 0;
  }

  void end_tally(ObjectId id, const Group& group) {
    Tally& tally = tallies_[id.index];
    for (const ObjectId child : group.children) {
      Tally& below = tallies_[child.index];
      tally.objects += below.objects;
      tally.lights += below.lights;
      tally.shapes += below.shapes;
      tally.emitting_triangles += below.emitting_triangles;
      tally.bare_triangles += below.bare_triangles;
      if (group.operation == Operation::collection) {
        tally.open_surface = tally.open_surface.value_or(below.open_surface);
      } else if (below.open_surface) {
        report_open_operand(scene_.objects[std::exchange(below.open_surface, {})]);
      }
    }
    tally.state = Tally::State::counted;
    paint(tally, scene_.objects[id].finish);
    try {
      require_within_limits(tally);
    } catch (const Error& failure) {
      error(scene_.objects[id], failure.what());
      diagnostics_.stop_on_errors(source_);
    }
  }

  static void require_within_limits(const Tally& tally) {
    if (tally.objects > limits::placed_objects || tally.lights > limits::placed_lights) {
      throw Error(
          fmt::format("once each Use is expanded this holds more than {} objects or {} lights",
                      limits::placed_objects, limits::placed_lights));
    }
    if (tally.emitting_triangles > limits::emitting_triangles) {
      throw Error(fmt::format("once each Use is expanded more than {} triangles here emit light",
                              limits::emitting_triangles));
    }
    // Compiled and indexed, a sphere takes about this much, and other shapes take more.
    constexpr uint64_t bytes_a_shape = 500, worth_asking = 100'000;
    if (tally.shapes > worth_asking)
      require_memory(static_cast<double>(bytes_a_shape * tally.shapes),
                     "once each Use is expanded this");
  }

  void check_volume(const Placed& placed, const Object& object) {
    if (scene_.materials[placed.finish.front].model != MaterialModel::volume ||
        !is_open_surface(scene_, object)) {
      return;
    }
    error(object, fmt::format("{} is an open surface, and a medium needs a solid to fill",
                              label(kind_name(scene_, placed.id), object)));
  }

  void report_open_operand(const Object& object) {
    const auto report = [&](std::string_view kind, std::string_view advice) {
      error(object, fmt::format("{} is an open surface, and a boolean needs solids; {}",
                                label(kind, object), advice));
    };
    const auto* mesh = std::get_if<Id<Mesh>>(&object.content);
    if (std::holds_alternative<Disk>(object.content)) {
      report("Disk", "use a thin Cylinder");
    } else if (mesh == nullptr) {
      report("Plane", "use an endless Plane for a half-space, or a thin Box");
    } else if (scene_.meshes[*mesh].triangles.size() == 1) {
      report("Triangle", "move it out of the boolean");
    } else {
      report("Mesh", "close its holes, so that each edge joins two faces");
    }
  }

  const Description& scene_;
  const Source& source_;
  Diagnostics& diagnostics_;
  std::vector<Tally> tallies_;
  const Object* largest_mesh_ = nullptr;
  double largest_mesh_size_ = 0;
};

}  // namespace

bool is_on_open_surface(const Description& scene, Id<Material> material) {
  bool found = false;
  traverse(scene, placed_root(scene), [&](const Placed& placed, const Object& object) {
    found = found || (placed.finish.front == material && is_open_surface(scene, object));
    return !found;
  });
  return found;
}

void validate(const Description& scene, const Source& source, Diagnostics& diagnostics) {
  Validator validator(scene, source, diagnostics);
  validator.check_structure();
  diagnostics.stop_on_errors(source);
  validate_looks(scene, source.path);
  validator.check_frames();
  diagnostics.stop_on_errors(source);
}

}  // namespace lancer::scene
