#include "formats/paint.h"

#include "base/limits.h"
#include "formats/bitmaps.h"

namespace lancer {
namespace {

using scene::TextureInput;
using scene::TextureMap;

Rgb bounded(Rgb color) {
  constexpr Rgb most = grey(limits::magnitude / 2);
  return min(most, max(black - most, color));
}

Rgb channel_of(Rgba value, TextureChannel channel) {
  const auto [r, g, b] = value.rgb;
  return std::array{value.rgb, grey(r), grey(g), grey(b),
                    grey(value.alpha)}[static_cast<size_t>(channel)];
}

}  // namespace

Id<scene::Texture> Paints::add_image(Bitmap bitmap) {
  return description_.textures.add({{}, TextureImage::of(std::move(bitmap))});
}

Id<TextureMap> Paints::add_map(const Paint& paint) {
  return paint.map ? description_.texture_maps.add(*paint.map) : Id<TextureMap>{};
}

Paint Paints::paint_of(Rgb color, Id<TextureMap> map) const {
  return {color, map ? std::optional(description_.texture_maps[map]) : std::nullopt};
}

Paint Paints::product(const Paint& first, const Paint& second) {
  const Rgb color = bounded(first.color * second.color);
  if (!first.map || !second.map) return {color, first.map ? first.map : second.map};
  const Paint both =
      pattern({.pattern = Pattern::product}, {white, first.map}, {white, second.map});
  return {color, both.map};
}

Paint Paints::mix(const Paint& first, const Paint& second, const Paint& amount) {
  if (!amount.map && !first.map && !second.map)
    return {bounded((white - amount.color) * first.color + amount.color * second.color)};
  // A .scn file gives an amount as one number, so a colour that weighs a map needs a node.
  const bool is_weighed = amount.map && amount.color != grey(amount.color.r);
  const Paint share = is_weighed ? pattern({.pattern = Pattern::product}, amount, {white}) : amount;
  return pattern({.pattern = Pattern::mix, .amount = input(share)}, first, second);
}

Paint Paints::pattern(TextureMap node, const Paint& first, const Paint& second) {
  node.first = input(first);
  node.second = input(second);
  return within_limits(std::move(node));
}

Paint Paints::grey_of(const Paint& paint, Rgb weights) {
  const Rgb scale = 3 * weights * paint.color;
  const Rgb level = paint.color == grey(paint.color.r) ? paint.color : grey(average(scale));
  if (!paint.map || average(scale) == 0) return {level};
  if (paint.map->pattern == Pattern::image) {
    const Bitmap* held = image_of(*paint.map).resident();
    if (paint.map->channel != TextureChannel::all || (held != nullptr && is_plain_grey(*held)))
      return {level, paint.map};
  }
  return {level, mix({black}, {white}, {(1 / average(scale)) * scale, paint.map}).map};
}

Paint Paints::curve(const Paint& paint, const std::function<float(float)>& function) {
  const float top = average(paint.color);
  if (!paint.map) return {grey(function(top))};
  TextureMap ramp{.pattern = Pattern::ramp, .amount = input({white, paint.map})};
  constexpr int steps = 40;
  for (int i = 0; i <= steps; ++i) {
    // The stops crowd towards 0, where roots are steep.
    const float position = std::pow(static_cast<float>(i) / steps, 3.0F);
    ramp.stops.push_back({position, grey(function(top * position))});
  }
  return within_limits(std::move(ramp));
}

TextureInput Paints::input(const Paint& paint) {
  return {max(black, bounded(paint.color)), add_map(paint)};
}

Paints::Extent Paints::extent(const TextureInput& input) const {
  return input.map ? extent(description_.texture_maps[input.map]) : Extent{};
}

Paints::Extent Paints::extent(const TextureMap& node) const {
  Extent whole{1, 1};
  for (const auto slot : scene::all_inputs) {
    const Extent part = extent(node.*slot);
    whole = {whole.nodes + part.nodes, std::max(whole.depth, part.depth + 1)};
  }
  return whole;
}

Paint Paints::within_limits(TextureMap node) {
  for (const auto slot : scene::all_inputs) {
    const Extent part = extent(node.*slot);
    if (part.depth < limits::texture_nesting && 3 * part.nodes < limits::texture_nodes) continue;
    node.*slot = {bounded(mean(node.*slot))};
    note_simplified();
  }
  return {white, std::move(node)};
}

Rgb Paints::mean(const Paint& paint) {
  return paint.map ? bounded(paint.color * mean(*paint.map)) : paint.color;
}

Rgb Paints::mean(const TextureMap& node) {
  if (node.pattern == Pattern::image) {
    const auto [entry, is_new] = means_.try_emplace({node.texture, node.holds_color});
    if (is_new) entry->second = mean_of(image_of(node), node.holds_color);
    return channel_of(entry->second, node.channel);
  }
  if (node.pattern == Pattern::product) return mean(node.first) * mean(node.second);
  const float share = std::min(1.0F, average(mean(node.amount)));
  if (node.pattern != Pattern::ramp) return lancer::mix(mean(node.first), mean(node.second), share);
  const auto distance = [&](const scene::RampStop& stop) {
    return std::abs(stop.position - share);
  };
  return std::ranges::min(node.stops, {}, distance).color;
}

}  // namespace lancer
