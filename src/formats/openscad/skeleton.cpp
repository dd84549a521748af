#include "formats/openscad/skeleton.h"

#include <list>
#include <queue>

#include "scene/mesh_topology.h"

namespace lancer::openscad {
namespace {

constexpr uint32_t none = ~0U;

/// What a segment of the wavefront has swept and is not yet in triangles lies beyond this chain of
/// nodes. Faces are monotone, so cutting ears at the chain's ends triangulates them.
using Chain = std::list<uint32_t>;

/// A corner of the wavefront, and the segment from it to the next.
struct Vertex {
  uint32_t node;       ///< Where it started. A node's height is its time.
  Vec2 before, after;  ///< The inward normals of its two segments.
  Vec2 velocity;
  uint32_t previous = none, next = none;
  Chain chain;
  bool is_live = true;
};

/// The segment from `first` to `second` collapses, or else `splitter` runs into it.
struct Event {
  double time;
  uint32_t first, second, splitter = none;

  bool operator<(const Event& other) const { return time > other.time; }
};

/// Each form loses its digits where the other is used.
Vec2 velocity_between(Vec2 a, Vec2 b) {
  if (dot(a, b) > 0) return (1 / (1 + dot(a, b))) * (a + b);
  return (1 / cross(a, b)) * left_of(a - b);
}

class Wavefront {
 public:
  Wavefront(const Patch& patch, double widest_turn) {
    for (const Ring& ring : patch) add_ring(ring, widest_turn);
    for (uint32_t vertex = 0; vertex < vertices_.size(); ++vertex) watch_segment(vertex);
  }

  std::optional<scene::Mesh> run() && {
    while (!events_.empty()) {
      const Event event = events_.top();
      events_.pop();
      const Vertex& first = vertices_[event.first];
      if (!first.is_live || first.next != event.second) continue;
      if (event.splitter == none) {
        collapse(event);
      } else if (vertices_[event.splitter].is_live) {
        split(event);
      }
    }
    if (std::ranges::any_of(vertices_, &Vertex::is_live)) return std::nullopt;
    return std::move(mesh_);
  }

 private:
  void add_ring(const Ring& ring, double widest_turn) {
    const auto first = static_cast<uint32_t>(vertices_.size());
    const auto inward = [&](size_t i) {
      const Vec2 edge = ring[(i + 1) % ring.size()] - ring[i % ring.size()];
      return (1 / length(edge)) * left_of(edge);
    };
    for (size_t i = 0; i < ring.size(); ++i) {
      const uint32_t node = add_node(ring[i], 0);
      Vec2 before = inward(i + ring.size() - 1);
      const Vec2 after = inward(i);
      const double turn = angle_between(before, after);
      const auto steps = static_cast<int>(std::ceil(-turn / widest_turn));
      for (int step = 1; step < steps; ++step) {
        const Vec2 between = turned(before, turn / steps);
        add_vertex(node, before, between);
        before = between;
      }
      add_vertex(node, before, after);
    }
    for (uint32_t vertex = first; vertex < vertices_.size(); ++vertex) {
      const uint32_t next = vertex + 1 < vertices_.size() ? vertex + 1 : first;
      link(vertex, next);
      vertices_[vertex].chain = {vertices_[vertex].node, vertices_[next].node};
      vertices_[vertex].chain.unique();
    }
  }

  uint32_t add_node(Vec2 place, double time) {
    mesh_.positions.push_back(at_height(place, time));
    return static_cast<uint32_t>(mesh_.positions.size() - 1);
  }

  uint32_t add_vertex(uint32_t node, Vec2 before, Vec2 after) {
    const auto vertex = static_cast<uint32_t>(vertices_.size());
    vertices_.push_back({node, before, after, velocity_between(before, after)});
    if (cross(before, after) < 0) reflex_.push_back(vertex);
    return vertex;
  }

  void link(uint32_t first, uint32_t second) {
    vertices_[first].next = second;
    vertices_[second].previous = first;
  }

  double start(const Vertex& vertex) const { return mesh_.positions[vertex.node].z; }
  Vec2 place(uint32_t node) const { return {mesh_.positions[node].x, mesh_.positions[node].y}; }
  Vec2 place(const Vertex& vertex, double time) const {
    return place(vertex.node) + (time - start(vertex)) * vertex.velocity;
  }
  /// Between segments that are almost parallel a vertex races, and its place is poorly known.
  Vec2 place_of_slower(const Vertex& a, const Vertex& b, double time) const {
    return place(dot(a.velocity, a.velocity) < dot(b.velocity, b.velocity) ? a : b, time);
  }

  void watch_segment(uint32_t first) {
    const Vertex& from = vertices_[first];
    const Vertex& to = vertices_[from.next];
    const double now = std::max(start(from), start(to));
    const double width = cross(place(to, now) - place(from, now), from.after);
    const double shrinking = cross(from.velocity - to.velocity, from.after);
    if (shrinking > 0) events_.push({now + std::max(width, 0.0) / shrinking, first, from.next});
    for (const uint32_t splitter : reflex_) watch_split(splitter, first);
  }

  void watch_split(uint32_t splitter, uint32_t first) {
    const Vertex& tip = vertices_[splitter];
    const Vertex& from = vertices_[first];
    const Vertex& to = vertices_[from.next];
    // A vertex meets its neighbours' segments only when its own collapse.
    if (tip.node == from.node || tip.node == to.node || tip.next == first ||
        tip.previous == from.next) {
      return;
    }
    const double closing = 1 - dot(from.after, tip.velocity);
    const double now = std::max({start(tip), start(from), start(to)});
    const double distance = dot(place(tip, now) - place_of_slower(from, to, now), from.after);
    if (closing <= 0 || distance < 0) return;
    const double time = now + distance / closing;
    const Vec2 hit = place(tip, time);
    if (cross(hit - place(from, time), from.after) >= 0 &&
        cross(place(to, time) - hit, from.after) >= 0) {
      events_.push({time, first, from.next, splitter});
    }
  }

  void watch_vertex(uint32_t vertex) {
    std::erase_if(reflex_, [&](uint32_t other) { return !vertices_[other].is_live; });
    watch_segment(vertices_[vertex].previous);
    watch_segment(vertex);
    if (cross(vertices_[vertex].before, vertices_[vertex].after) >= 0) return;
    for (uint32_t first = 0; first < vertices_.size(); ++first) {
      if (vertices_[first].is_live) watch_split(vertex, first);
    }
  }

  bool cuts_ear(uint32_t a, uint32_t b, uint32_t node) {
    if (cross(place(b) - place(a), place(node) - place(a)) <= 0) return false;
    mesh_.triangles.push_back({a, b, node});
    return true;
  }
  void prepend(Chain& chain, uint32_t node) {
    while (chain.size() > 1 && cuts_ear(chain.front(), *std::next(chain.begin()), node))
      chain.pop_front();
    chain.push_front(node);
  }
  void append(Chain& chain, uint32_t node) {
    while (chain.size() > 1 && cuts_ear(*std::next(chain.rbegin()), chain.back(), node))
      chain.pop_back();
    chain.push_back(node);
  }

  void end_segment(uint32_t first, uint32_t node) {
    vertices_[first].is_live = false;
    for (Chain& chain = vertices_[first].chain; chain.size() > 1; chain.pop_front())
      mesh_.triangles.push_back({chain.front(), *std::next(chain.begin()), node});
  }

  /// A new vertex between two segments, which have met at `node`. It takes over `chain`.
  uint32_t join(uint32_t previous, Vec2 after, Chain chain, uint32_t next, uint32_t node) {
    const uint32_t vertex = add_vertex(node, vertices_[previous].after, after);
    append(vertices_[previous].chain, node);
    prepend(chain, node);
    vertices_[vertex].chain = std::move(chain);
    link(previous, vertex);
    link(vertex, next);
    return vertex;
  }

  void collapse(const Event& event) {
    Vertex& to = vertices_[event.second];
    const uint32_t previous = vertices_[event.first].previous;
    const uint32_t node =
        add_node(place_of_slower(vertices_[event.first], to, event.time), event.time);
    end_segment(event.first, node);
    if (previous == to.next || previous == event.second) {
      end_segment(event.second, node);
      end_segment(previous, node);
      return;
    }
    to.is_live = false;
    watch_vertex(join(previous, to.after, std::move(to.chain), to.next, node));
  }

  void split(const Event& event) {
    vertices_[event.splitter].is_live = false;
    const Vertex tip = vertices_[event.splitter];
    const uint32_t node = add_node(place(tip, event.time), event.time);
    // The new node can see the highest one of the face.
    Chain& left = vertices_[event.first].chain;
    const auto top =
        std::ranges::max_element(left, {}, [&](uint32_t n) { return mesh_.positions[n].z; });
    Chain right(top, left.end());
    left.erase(std::next(top), left.end());
    const Vec2 normal = vertices_[event.first].after;
    const uint32_t one = join(tip.previous, normal, std::move(right), event.second, node);
    const uint32_t other = join(event.first, tip.after, tip.chain, tip.next, node);
    watch_vertex(one);
    watch_vertex(other);
  }

  std::vector<Vertex> vertices_;
  std::vector<uint32_t> reflex_;
  std::priority_queue<Event> events_;
  scene::Mesh mesh_;
};

/// Faces that overlap or fold cover more than the patch, seen from above.
bool covers_once(const scene::Mesh& faces, const Patch& patch) {
  double area = 0;
  for (const Ring& ring : patch) {
    for (size_t i = 0; i < ring.size(); ++i) area += cross(ring[i], ring[(i + 1) % ring.size()]);
  }
  double covered = 0;
  for (size_t t = 0; t < faces.triangles.size(); ++t) covered += std::abs(area_vector(faces, t).z);
  return std::abs(covered - area) <= 1e-5 * area;
}

}  // namespace

std::optional<scene::Mesh> skeleton_faces(const Patch& patch, double widest_turn) {
  std::optional<scene::Mesh> faces = Wavefront(patch, widest_turn).run();
  if (faces && !covers_once(*faces, patch)) faces.reset();
  return faces;
}

}  // namespace lancer::openscad
