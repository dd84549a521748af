#include "formats/pbrt/textures.h"

#include <fmt/format.h>

#include "base/text.h"
#include "formats/bitmaps.h"
#include "formats/text.h"

namespace lancer::pbrt {
namespace {

using scene::TextureMap;

/// pbrt looks up (scale·u + delta, scale·v + delta), where `map` is laid so far.
void read_mapping(Parameters& parameters, TextureMap& map) {
  const auto mapping = parameters.word("mapping");
  if (mapping && mapping->text != "uv") {
    parameters.tokens().warn(
        *mapping, fmt::format("the mapping \"{}\" is approximated by (u, v)", mapping->text));
    parameters.ignore({"v1", "v2"});
  }
  const auto scale = [&](std::string_view name) {
    const double value = parameters.number(name).value_or(1);
    return value == 0 ? 1e-12 : value;
  };
  const Vec2 scales{scale("uscale"), scale("vscale")};
  map.tile = {map.tile.x / scales.x, map.tile.y / scales.y};
  map.origin = {(map.origin.x - parameters.number("udelta").value_or(0)) / scales.x,
                (map.origin.y - parameters.number("vdelta").value_or(0)) / scales.y};
}

}  // namespace

TextureType type_of_texture(const Statement& statement) {
  const Token& type = statement.names[1];
  if (type.text == "float") return TextureType::scalar;
  if (type.text != "spectrum" && type.text != "color")
    statement.parameters.tokens().fail(type, R"(a texture is either "float" or "spectrum")");
  return TextureType::spectrum;
}

void Textures::define(Statement& statement) {
  const TextureType type = type_of_texture(statement);
  const Token& name = statement.names[0];
  Parameters& parameters = statement.parameters;
  if (!parameters.is_v3() && names(type).find(name.text) != nullptr)
    parameters.tokens().fail(name, "a texture of this name and type is already defined");
  Paint paint{grey(0.5F)};
  try {
    if (!parameters.is_broken()) paint = read(parameters, type);
  } catch (const Abandoned&) {
    names(type).define(name.text, paint);  // If it is broken, its uses are not too.
    throw;
  }
  names(type).define(name.text, paint);
}

Paint Textures::read(Parameters& parameters, TextureType type) {
  const std::string_view kind = parameters.kind().text;
  Paint result;
  if (kind == "constant") {
    result = paint(parameters, "value", type).value_or(Paint{});
  } else if (kind == "imagemap") {
    result = image(parameters, type);
  } else if (kind == "checkerboard") {
    result = checkerboard(parameters, type);
  } else if (kind == "bilerp") {
    result = bilinear(parameters);
  } else if (kind == "scale") {
    result = product(parameters, type);
  } else if (kind == "mix") {
    result = mixture(parameters, type);
  } else {
    parameters.tokens().warn(
        parameters.kind(), fmt::format("the texture \"{}\" is approximated by a plain grey", kind));
    return {grey(0.5F)};
  }
  parameters.finish();
  return result;
}

std::optional<Paint> Textures::paint(Parameters& parameters, std::string_view name,
                                     TextureType type) {
  const Parameter* parameter = parameters.find(name);
  if (parameter == nullptr) return std::nullopt;
  if (parameter->type != "texture") return Paint{parameters.color(name).value_or(white)};
  const Token texture = parameters.text(name).value_or(parameter->at);
  if (const Paint* found = names(type).find(texture.text)) return *found;
  const bool is_scalar = type == TextureType::scalar;
  const std::string_view wanted = is_scalar ? "float Texture" : "spectrum Texture";
  const Paint* of_other_type =
      names(is_scalar ? TextureType::spectrum : TextureType::scalar).find(texture.text);
  if (of_other_type == nullptr || parameters.is_v3()) {
    parameters.report_unknown(texture, wanted);
    return std::nullopt;
  }
  parameters.tokens().warn(
      texture, fmt::format("'{}' needs a {}; one of the other type stands in", name, wanted));
  return *of_other_type;
}

std::optional<Rgb> Textures::constant(Parameters& parameters, std::string_view name,
                                      TextureType type) {
  const std::optional<Paint> found = paint(parameters, name, type);
  if (!found) return std::nullopt;
  if (!found->map) return found->color;
  parameters.tokens().warn(parameters.find(name)->at,
                           fmt::format("a texture for '{}' is approximated by its mean", name));
  return found->color * mean_of(*bitmap_of(*found->map), found->map->holds_color);
}

TextureMap Textures::load(const Tokens& tokens, const Token& file) {
  const std::filesystem::path path = tokens.find_file(file);
  Id<scene::Texture>& texture = by_path_[path];
  try {
    if (!texture) texture = description_.textures.add({path, read_texture(path)});
  } catch (const Error& failure) {
    tokens.fail(file, failure.what());
  }
  return {.texture = texture, .tile = {1, -1}, .origin = {0, 1}, .linear_filter = true};
}

Id<scene::Texture> Textures::add(Bitmap bitmap) {
  return description_.textures.add({{}, std::make_shared<Bitmap>(std::move(bitmap))});
}

Paint Textures::changed(const Paint& paint, const std::function<Rgb(Rgb)>& change) {
  if (!paint.map) return {change(paint.color)};
  TextureMap map = *paint.map;
  const bool is_srgb = map.holds_color && !bitmap_of(map)->high_range;
  map.texture = add(baked(*bitmap_of(map), [&](Rgb stored) {
    return change(paint.color * (is_srgb ? linear_from_srgb(stored) : stored));
  }));
  return {white, map};
}

Paint Textures::image(Parameters& parameters, TextureType type) {
  const Tokens& tokens = parameters.tokens();
  const auto file = parameters.text("filename");
  if (!file) tokens.fail(parameters.kind(), R"(an imagemap needs a "string filename")");
  TextureMap map = load(tokens, *file);
  if (type == TextureType::scalar)
    choose_channel(parameters.is_v3() ? Version::v3 : Version::v4, map);
  read_wrap(parameters, map);
  read_encoding(parameters, map);
  read_mapping(parameters, map);
  const auto filter = parameters.word("filter");
  map.linear_filter = !filter || filter->text != "point";
  parameters.ignore({"maxanisotropy", "trilinear"});  // Many samples filter as well as these do.
  const Paint paint{grey(static_cast<float>(parameters.number("scale").value_or(1))), map};
  if (!parameters.flag("invert").value_or(false)) return paint;
  return changed(paint, [](Rgb value) { return max(black, white - value); });
}

void Textures::choose_channel(Version version, TextureMap& map) {
  Id<scene::Texture>& chosen = float_images_[map.texture];
  if (!chosen) {
    std::optional<Bitmap> image = as_float_texture(*bitmap_of(map), version == Version::v3);
    chosen = image ? add(std::move(*image)) : map.texture;
  }
  map.texture = chosen;
}

void Textures::read_wrap(Parameters& parameters, TextureMap& map) {
  const auto wrap = parameters.word("wrap");
  if (!wrap || wrap->text == "repeat") return;
  map.wrap_u = map.wrap_v = Wrap::clamp;
  if (wrap->text == "black") {
    const ImageSize size = bitmap_of(map)->size;
    const Vec2 texel{map.tile.x / size.width, map.tile.y / size.height};
    map.texture = add(with_black_border(*bitmap_of(map)));
    map.origin = map.origin - texel;
    map.tile = map.tile + 2 * texel;
  } else if (wrap->text != "clamp") {
    parameters.tokens().warn(
        *wrap, fmt::format(R"(the wrap "{}" is approximated by "clamp")", wrap->text));
  }
}

/// pbrt-v3 has a flag and pbrt-v4 a name. By default only an image of floats is linear.
void Textures::read_encoding(Parameters& parameters, TextureMap& map) {
  const std::shared_ptr<const Bitmap> bitmap = bitmap_of(map);
  map.holds_color = parameters.flag("gamma").value_or(!bitmap->high_range);
  if (map.holds_color && bitmap->high_range)
    map.texture = add(baked(*bitmap, [](Rgb stored) { return linear_from_srgb(stored); }));
  const auto encoding = parameters.word("encoding");
  if (!encoding) return;
  map.holds_color = encoding->text == "srgb";
  if (map.holds_color || encoding->text == "linear") return;
  constexpr std::string_view prefix = "gamma ";
  const double gamma = encoding->text.starts_with(prefix)
                           ? parse_number(trim(encoding->text.substr(prefix.size()))).value_or(0)
                           : 0;
  if (gamma <= 0) parameters.reject("encoding", R"("sRGB", "linear", or such as "gamma 2.2")");
  if (gamma == 1 || bitmap->high_range) return;
  map.texture = add(baked(*bitmap, [&](Rgb stored) {
    return to_rgb(
        {std::pow(stored.r, gamma), std::pow(stored.g, gamma), std::pow(stored.b, gamma)});
  }));
}

Paint Textures::checkerboard(Parameters& parameters, TextureType type) {
  const Rgb even = constant(parameters, "tex1", type).value_or(white);
  const Rgb odd = constant(parameters, "tex2", type).value_or(black);
  TextureMap map{.texture = add(two_by_two({even, odd, odd, even})), .tile = {2, 2}};
  read_mapping(parameters, map);
  if (parameters.number("dimension") == 3)
    parameters.tokens().warn(parameters.kind(),
                             "a 3D checkerboard is approximated by one in (u, v)");
  parameters.ignore({"aamode"});
  return {white, map};
}

/// The centres of four texels lie on the corners of the unit square.
Paint Textures::bilinear(Parameters& parameters) {
  const auto corner = [&](std::string_view name, Rgb otherwise) {
    return parameters.color(name).value_or(otherwise);
  };
  TextureMap map{.texture = add(two_by_two({corner("v00", black), corner("v10", black),
                                            corner("v01", white), corner("v11", white)})),
                 .tile = {2, 2},
                 .origin = {-0.5, -0.5},
                 .wrap_u = Wrap::clamp,
                 .wrap_v = Wrap::clamp,
                 .linear_filter = true};
  read_mapping(parameters, map);
  return {white, map};
}

Paint Textures::product(Parameters& parameters, TextureType type) {
  const bool is_v3 = parameters.peek("tex1") != nullptr || parameters.peek("tex2") != nullptr;
  const std::string_view second_name = is_v3 ? "tex2" : "scale";
  const TextureType second_type = is_v3 ? type : TextureType::scalar;
  const Paint first = paint(parameters, is_v3 ? "tex1" : "tex", type).value_or(Paint{});
  if (first.map)
    return {first.color * constant(parameters, second_name, second_type).value_or(white),
            first.map};
  const Paint second = paint(parameters, second_name, second_type).value_or(Paint{});
  return {first.color * second.color, second.map};
}

/// The first operand that has an image keeps it.
Paint Textures::mixture(Parameters& parameters, TextureType type) {
  constexpr std::array<std::string_view, 3> operands{"amount", "tex1", "tex2"};
  std::array values{grey(0.5F), black, white};
  Paint varying;
  Rgb* varying_value = nullptr;
  for (size_t i = 0; i < operands.size(); ++i) {
    const TextureType operand_type = i == 0 ? TextureType::scalar : type;
    if (varying.map) {
      values[i] = constant(parameters, operands[i], operand_type).value_or(values[i]);
    } else {
      varying = paint(parameters, operands[i], operand_type).value_or(Paint{values[i]});
      varying_value = &values[i];
      values[i] = varying.color;
    }
  }
  return changed(varying, [&](Rgb value) {
    *varying_value = value;
    return mix(values[1], values[2], average(values[0]));
  });
}

}  // namespace lancer::pbrt
