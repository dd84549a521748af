#include "scene/validate.h"

#include <fmt/format.h>

#include "base/limits.h"
#include "scene/traverse.h"

namespace lancer::scene {
namespace {

/// What is under an object, found once however often the object is placed.
struct Tally {
  enum class State : uint8_t { unseen, being_counted, counted };
  State state = State::unseen;
  uint64_t objects = 1, lights = 0;
  ObjectId open_surface;
};

std::string label(std::string_view kind, const Object& object) {
  return object.name.empty() ? fmt::format("this {}", kind)
                             : fmt::format("the {} '{}'", kind, object.name);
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
    traverse(scene_, placed_root(scene_), [&](const Placed& placed, const Object& object) {
      const Affine& frame = placed.world_from_object;
      const Vec3 scales{length(frame.x), length(frame.y), length(frame.z)};
      if (std::max(max_component(scales), max_magnitude(frame.origin)) <= limits::magnitude &&
          min_component(scales) >= 1 / limits::magnitude && determinant(frame) != 0) {
        return true;
      }
      error(object, fmt::format("the frames around {} scale or move it by more than {:g}",
                                label("object", object), limits::magnitude));
      return false;
    });
  }

 private:
  void error(const Object& object, std::string message) {
    diagnostics_.error(source_, object.source, std::move(message));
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
    if (is_open_surface(object)) tally.open_surface = id;
    return true;
  }

  void end_tally(ObjectId id, const Group& group) {
    Tally& tally = tallies_[id.index];
    for (const ObjectId child : group.children) {
      Tally& below = tallies_[child.index];
      tally.objects += below.objects;
      tally.lights += below.lights;
      if (group.operation == Operation::collection) {
        tally.open_surface = tally.open_surface.value_or(below.open_surface);
      } else if (below.open_surface) {
        report_open_operand(scene_.objects[std::exchange(below.open_surface, {})]);
      }
    }
    tally.state = Tally::State::counted;
    if (tally.objects > limits::placed_objects || tally.lights > limits::placed_lights) {
      error(scene_.objects[id],
            fmt::format("once each Use is expanded this holds more than {} objects or {} lights",
                        limits::placed_objects, limits::placed_lights));
      diagnostics_.stop_on_errors(source_);
    }
  }

  bool is_open_surface(const Object& object) const {
    if (const auto* plane = std::get_if<Plane>(&object.content)) return !plane->is_endless();
    if (std::holds_alternative<Disk>(object.content)) return true;
    const auto* mesh = std::get_if<Id<Mesh>>(&object.content);
    return mesh != nullptr && !is_closed(scene_.meshes[*mesh].closure);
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
};

}  // namespace

void validate(const Description& scene, const Source& source, Diagnostics& diagnostics) {
  Validator validator(scene, source, diagnostics);
  validator.check_structure();
  diagnostics.stop_on_errors(source);
  validator.check_frames();
  diagnostics.stop_on_errors(source);
}

}  // namespace lancer::scene
