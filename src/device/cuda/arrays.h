#pragma once

#include <span>

#include "device/cuda/kernels/job.h"
#include "device/cuda/kernels/pyramid.h"

// Every array that a path reads, listed once, so that uploading, storing and loading are loops.
// Each function replaces an array's address by `move(address, bytes)`, and an empty one's by null.

namespace lancer::cuda {

template <class Move>
struct ArrayMover {
  Move& move;

  template <class T>
  void one(const T*& address, size_t bytes) const {
    const bool is_empty = address == nullptr || bytes == 0;
    address = is_empty ? nullptr : static_cast<const T*>(move(address, bytes));
  }

  template <class T>
  void one(std::span<const T>& array) const {
    const T* address = array.data();
    one(address, array.size_bytes());
    array = {address, array.size()};
  }

  void all(auto&... arrays) const { (one(arrays), ...); }
};

/// All but `Scene::maps` and `Scene::environments`, which hold addresses themselves.
template <class Move>
void move_scene_arrays(Globals& globals, Move&& move) {
  const ArrayMover<Move> mover{move};
  Scene& scene = globals.scene;
  mover.all(scene.materials, scene.layers, scene.texture_steps, scene.ramp_stops, scene.media,
            scene.lights, scene.conductors, scene.sky_directions);

  Geometry& geometry = scene.geometry;
  mover.all(geometry.primitives, geometry.primitive_bounds, geometry.volumes,
            geometry.texture_frame_of, geometry.texture_frames);
  mover.one(geometry.section, sizeof(HalfSpace));
  // A member that is added to one of these stops the build until it is listed.
  auto& [meshes, triangles, positions, normals, uvs, colors, tangents] = geometry.meshes;
  mover.all(meshes, triangles, positions, normals, uvs, colors, tangents);
  auto& [solids, leaves, gates, owners, mesh_trees, nodes, prisms, runs] = geometry.solids;
  mover.all(solids, leaves, gates, owners, mesh_trees, nodes, prisms, runs);
  auto& [every_time, tree, all, flats, balls, shapes, of_primitive, of_leaf] = scene.emitters;
  mover.all(every_time, tree.nodes, tree.clusters, all, flats, balls, shapes, of_primitive,
            of_leaf);
  auto& [reflection, average, anisotropic, anisotropic_average, dielectric, sheen] = scene.albedos;
  mover.all(reflection, average, anisotropic, anisotropic_average, dielectric, sheen);

  PackedBvhs& bvhs = globals.bvhs;
  mover.all(bvhs.nodes, bvhs.triangles, bvhs.instances, bvhs.prototypes);
  for (PackedLayer& layer : bvhs.layers)
    mover.all(layer.shapes.unlisted, layer.shapes.nest_starts, layer.shapes.nested);
}

template <class Move>
void move_images(std::span<TextureMap> maps, std::span<Environment> environments, Move&& move) {
  const ArrayMover<Move> mover{move};
  const auto move_map = [&](TextureMap& map) {
    const size_t texels = static_cast<size_t>(map.width) * map.height;
    mover.one(map.bytes, 4 * texels);
    mover.one(map.floats, sizeof(float) * texels * (map.pattern == Pattern::grid ? map.depth : 4));
    mover.one(map.srgb_values, 256 * sizeof(float));
    mover.one(map.mip_map, pyramid_bytes(map));
  };
  for (TextureMap& map : maps) move_map(map);
  for (Environment& sky : environments) {
    move_map(sky.image);
    move_map(sky.irradiance);
    mover.all(sky.rows.sums, sky.rows.guides, sky.columns.sums, sky.columns.guides, sky.row_scales);
  }
}

/// Those of the photons and the guide, which change during a render.
template <class Move>
void move_learned_arrays(Globals& globals, Move&& move) {
  PhotonMap& caustics = globals.caustics;
  Guide& guide = globals.guide;
  ArrayMover<Move>{move}.all(caustics.photons, caustics.nodes, caustics.volume_photons,
                             caustics.emitters, caustics.suns, guide.nodes, guide.cells,
                             guide.scatter_lobes, guide.sky_lobes, guide.light_visibility);
}

}  // namespace lancer::cuda
