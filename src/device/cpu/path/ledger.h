#pragma once

#include "device/cpu/path/workspace.h"

namespace lancer::cpu {

/// Writes down what each path finds, for its pixel and for the observer.
template <class Observer>
class Ledger {
 public:
  Ledger(Observer& observer, PathWorkspace& work) : observer_(observer), work_(work) {}

  void add(const Path& path, Term term, Rgb color) {
    PathResult& result = work_.results[path.sample];
    result.color += path.weight * color;
    if (path.is_from_camera && term != Term::caustic) result.seen += path.weight * color;
    if (path.is_sharp && term == Term::caustic) result.caustic += average(path.weight * color);
    observer_.term(path.id, term, none, path.weight * color);
  }

  void note_guides(Path& path, const SurfaceInteraction& surface, Rgb color) {
    path.wants_guides = false;
    PathResult& result = work_.results[path.sample];
    result.albedo = min(white, (1 / path.concentration) * path.weight * color);
    result.normal = narrow(surface.normal);
  }

  void send_on(int i, const Ray& ray, RayKind kind, bool is_alive) {
    Path& path = work_.paths[i];
    path.is_from_camera = false;
    work_.rays.set(i, ray, is_alive ? infinity : RayBatch::ended);
    if (is_alive) path.id = observer_.ray(path.id, kind, ray, path.weight);
  }

 private:
  Observer& observer_;
  PathWorkspace& work_;
};

}  // namespace lancer::cpu
