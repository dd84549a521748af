#pragma once

#include "math/bounds.h"
#include "scene/description.h"

// The textures of finishes. They are laid in the world, so a part needs no (u, v).

namespace lancer::scene {

/// The block that the parts are cut from.
struct Stock {
  Affine axes;  ///< At its centre. Its sides grow from x to z.
  Vec3 size{1, 1, 1};
};

Stock stock_around(const Bounds& bounds);

// These two are white where the figure is lightest, so that they can multiply any colour.
TextureMap wood_grain(const Stock& stock, double rings_across);
TextureMap marble_veins(const Stock& stock);

/// Fine scratches along the block, as heights. Their sides lean by about `slope`.
TextureMap scratches(const Stock& stock, double slope);
/// The same for grains of sand.
TextureMap grains(const Stock& stock, double slope);

/// The rounded beads of a print, as heights. On top they run diagonally, as a slicer lays them.
TextureMap layer_lines(Description& scene, double height, Vec3 up, double floor);

}  // namespace lancer::scene
