#include "formats/pbrt/textures.h"

#include <fmt/format.h>

namespace lancer::pbrt {
namespace {

/// pbrt looks up (scale·u + delta, scale·v + delta). `repeats` of those make one of our tiles.
void read_mapping(Parameters& parameters, Vec2 repeats, scene::TextureMap& map) {
  const auto mapping = parameters.word("mapping");
  if (mapping && mapping->text != "uv") {
    parameters.tokens().warn(
        *mapping, fmt::format("the mapping \"{}\" is approximated by (u, v)", mapping->text));
  }
  const auto scale = [&](std::string_view name) {
    const double value = parameters.number(name).value_or(1);
    return value == 0 ? 1e-12 : value;
  };
  const Vec2 scales{scale("uscale"), scale("vscale")};
  map.tile = {repeats.x / scales.x, repeats.y / scales.y};
  map.origin = {-parameters.number("udelta").value_or(0) / scales.x,
                -parameters.number("vdelta").value_or(0) / scales.y};
}

Rgb mean_of(const Bitmap& bitmap, bool holds_color) {
  const Image image = to_image(bitmap);
  const auto linear = [&](float value) {
    return holds_color && !bitmap.high_range ? linear_from_srgb(value) : value;
  };
  Vec3 sum;
  for (const auto& [rgb, alpha] : image.pixels())
    sum += {linear(rgb.r), linear(rgb.g), linear(rgb.b)};
  return to_rgb(sum / static_cast<double>(image.pixels().size()));
}

}  // namespace

scene::TextureMap upright_map(Id<scene::Texture> texture) {
  return {.texture = texture, .tile = {1, -1}, .linear_filter = true};
}

void Textures::define(std::string_view name, Parameters& parameters) {
  const std::string_view kind = parameters.kind().text;
  Paint result{grey(0.5F)};
  by_name_.try_emplace(std::string(name), result);  // If it is broken, its uses are not too.
  if (kind == "constant") {
    result = paint(parameters, "value").value_or(Paint{});
  } else if (kind == "imagemap") {
    result = image(parameters);
  } else if (kind == "checkerboard") {
    result = checkerboard(parameters);
  } else if (kind == "scale") {
    result = product(parameters);
  } else if (kind == "mix") {
    result = mixture(parameters);
  } else {
    parameters.tokens().warn(
        parameters.kind(), fmt::format("the texture \"{}\" is approximated by a plain grey", kind));
    by_name_[std::string(name)] = result;
    return;
  }
  parameters.finish();
  by_name_[std::string(name)] = result;
}

std::optional<Paint> Textures::paint(Parameters& parameters, std::string_view name) {
  const Parameter* parameter = parameters.find(name);
  if (parameter == nullptr) return std::nullopt;
  if (parameter->type != "texture") return Paint{parameters.color(name).value_or(white)};
  const Token texture = parameters.text(name).value_or(parameter->at);
  const auto found = by_name_.find(texture.text);
  if (found == by_name_.end())
    parameters.tokens().fail(
        texture, fmt::format("no Texture named \"{}\" comes before this", texture.text));
  return found->second;
}

std::optional<Rgb> Textures::constant(Parameters& parameters, std::string_view name) {
  const std::optional<Paint> found = paint(parameters, name);
  if (!found) return std::nullopt;
  if (!found->map) return found->color;
  parameters.tokens().warn(parameters.find(name)->at,
                           fmt::format("a texture for '{}' is approximated by its mean", name));
  return found->color *
         mean_of(*description_.textures[found->map->texture].bitmap, found->map->holds_color);
}

Id<scene::Texture> Textures::load(const Tokens& tokens, const Token& name) {
  const std::filesystem::path path = tokens.find_file(name);
  if (const auto known = by_path_.find(path); known != by_path_.end()) return known->second;
  try {
    const Id<scene::Texture> id = description_.textures.add({path, read_texture(path)});
    return by_path_[path] = id;
  } catch (const Error& failure) {
    tokens.fail(name, failure.what());
  }
}

Paint Textures::image(Parameters& parameters) {
  const Tokens& tokens = parameters.tokens();
  const auto file = parameters.text("filename");
  if (!file) tokens.fail(parameters.kind(), R"(an imagemap needs a "string filename")");
  scene::TextureMap map = upright_map(load(tokens, *file));
  read_mapping(parameters, map.tile, map);
  const auto filter = parameters.word("filter");
  map.linear_filter = !filter || filter->text != "point";
  const auto encoding = parameters.word("encoding");
  map.holds_color = encoding ? encoding->text != "linear" : parameters.flag("gamma").value_or(true);
  if (const auto wrap = parameters.word("wrap"); wrap && wrap->text != "repeat") {
    tokens.warn(*wrap, fmt::format(R"(the wrap "{}" is approximated by "repeat")", wrap->text));
  }
  parameters.ignore({"maxanisotropy", "trilinear"});  // Many samples filter as well as these do.
  return {grey(static_cast<float>(parameters.number("scale").value_or(1))), map};
}

Paint Textures::checkerboard(Parameters& parameters) {
  const Rgb a = constant(parameters, "tex1").value_or(white);
  const Rgb b = constant(parameters, "tex2").value_or(black);
  auto bitmap = std::make_shared<Bitmap>(
      Bitmap{.size = {2, 2},
             .floats = {a.r, a.g, a.b, 1, b.r, b.g, b.b, 1, b.r, b.g, b.b, 1, a.r, a.g, a.b, 1},
             .high_range = true});
  scene::TextureMap map{.texture = description_.textures.add({{}, std::move(bitmap)})};
  read_mapping(parameters, {2, 2}, map);
  if (parameters.number("dimension") == 3)
    parameters.tokens().warn(parameters.kind(),
                             "a 3D checkerboard is approximated by one in (u, v)");
  parameters.ignore({"aamode"});
  return {white, map};
}

Paint Textures::product(Parameters& parameters) {
  const bool is_v3 = parameters.find("tex1") != nullptr || parameters.find("tex2") != nullptr;
  const std::string_view second_name = is_v3 ? "tex2" : "scale";
  const Paint first = paint(parameters, is_v3 ? "tex1" : "tex").value_or(Paint{});
  if (first.map)
    return {first.color * constant(parameters, second_name).value_or(white), first.map};
  const Paint second = paint(parameters, second_name).value_or(Paint{});
  return {first.color * second.color, second.map};
}

Paint Textures::mixture(Parameters& parameters) {
  return {mix(constant(parameters, "tex1").value_or(black),
              constant(parameters, "tex2").value_or(white),
              average(constant(parameters, "amount").value_or(grey(0.5F))))};
}

}  // namespace lancer::pbrt
