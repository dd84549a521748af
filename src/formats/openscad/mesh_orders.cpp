#include "formats/openscad/mesh_orders.h"

#include <tbb/parallel_for_each.h>

#include "formats/openscad/analyze.h"
#include "formats/openscad/finish_mesh.h"

namespace lancer::openscad {
namespace {

using scene::Description;

/// What all the orders for one mesh share.
struct Job {
  MeshOrder order;
  std::vector<scene::ObjectId> objects;
  std::vector<scene::Mesh> meshes;
};

std::vector<Job> distinct_jobs(std::span<const MeshOrder> orders) {
  std::vector<Job> jobs;
  std::map<std::pair<uint32_t, double>, size_t> index;
  for (const MeshOrder& order : orders) {
    const auto [entry, is_new] = index.try_emplace({order.node->twin, order.height}, jobs.size());
    if (is_new) jobs.push_back({order});
    jobs[entry->second].objects.push_back(order.object);
    jobs[entry->second].order.is_in_cut |= order.is_in_cut;
  }
  return jobs;
}

/// One mesh may need many runs of OpenSCAD, which would otherwise take turns.
void export_outlines(const std::vector<Job>& jobs, Outlines& outlines) {
  std::vector<const Node*> exported;
  for (const Job& job : jobs) {
    for_each_distinct(*job.order.node, [&](const Node& node) {
      const bool is_exported =
          node.kind == Kind::text || node.kind == Kind::import || node.kind == Kind::projection;
      if (is_exported && node.dimension == Dimension::flat) exported.push_back(&node);
      return !is_exported;
    });
  }
  std::ranges::sort(exported, {}, &Node::twin);
  exported.erase(std::ranges::unique(exported, {}, &Node::twin).begin(), exported.end());
  tbb::parallel_for_each(exported, [&](const Node* node) { outlines.region(*node); });
}

void make_meshes(Job& job, Bodies& bodies, Warnings& warnings) {
  const Node& node = *job.order.node;
  Body body = node.dimension == Dimension::flat
                  ? located(node, [&] { return bodies.prism(node, job.order.height); })
                  : bodies.body(node);
  for (scene::Mesh& raw : body.meshes) {
    scene::Mesh mesh = finish_mesh(std::move(raw), body.sides);
    if (job.order.is_in_cut && mesh.closure == scene::Closure::open) {
      warnings.add(node.source, fmt::format("this {} has holes or cracks, which are closed so "
                                            "that it can be cut",
                                            node.name));
      mesh = with_holes_closed(std::move(mesh));
    }
    if (body.sides == 0 && bodies.facets().fine > 0 && node.kind == Kind::polyhedron)
      mesh = smoothed_if_fine(std::move(mesh));
    if (!mesh.triangles.empty() && (is_closed(mesh.closure) || !job.order.is_in_cut))
      job.meshes.push_back(std::move(mesh));
  }
}

void deliver(Job& job, Description& scene) {
  std::vector<Id<scene::Mesh>> ids;
  ids.reserve(job.meshes.size());
  for (scene::Mesh& mesh : job.meshes) ids.push_back(scene.meshes.add(std::move(mesh)));
  for (const scene::ObjectId object : job.objects) {
    if (ids.size() == 1) {
      scene.objects[object].content = ids[0];
      continue;
    }
    for (const Id<scene::Mesh> id : ids)
      scene.add({.content = id, .name = "hull", .source = scene.objects[object].source}, object);
  }
}

/// A surface that is open has no inside to unite, so the unions around it only gather.
void loosen_unions_of_open_meshes(Description& scene) {
  std::vector<bool> is_open(scene.objects.size());
  for (uint32_t index = scene.objects.size(); index-- > 0;) {
    scene::Content& content = scene.objects[scene::ObjectId{index}].content;
    if (const auto* mesh = std::get_if<Id<scene::Mesh>>(&content)) {
      is_open[index] = !is_closed(scene.meshes[*mesh].closure);
    } else if (auto* group = std::get_if<scene::Group>(&content)) {
      is_open[index] = std::ranges::any_of(
          group->children, [&](scene::ObjectId child) -> bool { return is_open[child.index]; });
      if (is_open[index]) group->operation = scene::Operation::collection;
    }
  }
}

}  // namespace

void add_meshes(std::span<const MeshOrder> orders, Bodies& bodies, Warnings& warnings,
                Description& scene) {
  std::vector<Job> jobs = distinct_jobs(orders);
  export_outlines(jobs, bodies.outlines());
  tbb::parallel_for_each(jobs, [&](Job& job) { make_meshes(job, bodies, warnings); });
  for (Job& job : jobs) deliver(job, scene);
  loosen_unions_of_open_meshes(scene);
}

}  // namespace lancer::openscad
