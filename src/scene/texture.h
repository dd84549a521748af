#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "base/table.h"
#include "image/texture_image.h"
#include "kinds/kinds.h"
#include "math/affine.h"
#include "math/color.h"

namespace lancer::scene {

struct Texture {
  std::filesystem::path file;  ///< Empty if the image is in no file of its own.
  /// Shared with compiled scenes, which may outlive the description.
  TextureImage::Shared image;
};

/// Numbers at the centres of the cells of the unit cube. x runs fastest, then y.
struct Grid {
  std::filesystem::path file;  ///< Empty unless a .vol file holds just these values.
  std::array<int, 3> size{};
  std::vector<float> values;  ///< Finite, and not negative.
};

struct TextureMap;

/// A colour, times a map if there is one.
struct TextureInput {
  Rgb color = white;
  Id<TextureMap> map;  ///< It comes earlier in its table, so there are no cycles.
  friend bool operator==(const TextureInput&, const TextureInput&) = default;
};

struct RampStop {
  float position = 0;
  Rgb color;
  friend bool operator==(const RampStop&, const RampStop&) = default;
};

/// A node of a graph of textures, and how it is laid on a surface.
struct TextureMap {
  Id<Texture> texture;  ///< Of an image.
  Vec2 tile{1, 1};      ///< The size of one repeat, in (u, v).
  Vec2 origin;          ///< The (u, v) at which one starts.
  double angle = 0;     ///< Of the image about its origin, anticlockwise.
  Wrap wrap_u = Wrap::repeat, wrap_v = Wrap::repeat;
  uint8_t uv_set = 0;
  TextureMode mode = TextureMode::modulate;
  bool linear_filter = false;
  HeightUnit height_unit = HeightUnit::object;
  /// As a bump map: the height of white. Absent: 1% of a tile.
  std::optional<double> height;
  float strength = 1;        ///< As a normal map or a bump map.
  bool holds_color = false;  ///< As against data, which has no gamma.
  bool is_mipmapped = true;  ///< Classic mode averages the texels that a pixel covers.
  TextureChannel channel = TextureChannel::all;

  Pattern pattern = Pattern::image;
  /// In (u, v), a pattern is read at (x, y, 0), where x and y count tiles. Elsewhere an image is
  /// projected along all three axes of `frame`, with one tile in each unit square.
  TextureSpace space = TextureSpace::uv;
  Affine frame;  ///< Outside (u, v): from the pattern's own space to `space`. It has an inverse.
  /// A pattern gives a share from 0 to 1, which blends the first of these into the second.
  TextureInput first{black}, second{white};
  /// Its grey is the share of a mix, and the position in a ramp. With no map, a ramp goes by x.
  TextureInput amount{grey(0.5F)};
  std::vector<RampStop> stops;  ///< Of a ramp: at least one, by rising position.
  int octaves = 4;              ///< Of the noise in noise, wood and marble: from 1 to 12.
  float distortion = 1;  ///< Scales how far noise bends the rings of wood, or marble's veins.
  std::shared_ptr<const Grid> grid;  ///< It is 0 outside its cube.
  bool grid_fades = false;           ///< Its outer half cells blend with that 0, as pbrt's do.
  friend bool operator==(const TextureMap&, const TextureMap&) = default;
};

inline constexpr std::array all_inputs{&TextureMap::first, &TextureMap::second,
                                       &TextureMap::amount};

}  // namespace lancer::scene
