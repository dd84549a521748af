#include "formats/pbrt/textures.h"

#include <fmt/format.h>

#include "base/text.h"
#include "formats/bitmaps.h"
#include "formats/text.h"
#include "scene/patterns.h"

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
  } else if (kind == "fbm" || kind == "wrinkled" || kind == "windy" || kind == "marble") {
    return noise(parameters);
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
  if (paints_.take_simplified())
    parameters.tokens().warn(parameters.kind(), Paints::simplified_warning);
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
  return paints_.mean(*found);
}

TextureMap Textures::load(const Tokens& tokens, const Token& file) {
  const std::filesystem::path path = tokens.find_file(file);
  Id<scene::Texture>& texture = by_path_[path];
  try {
    if (!texture) texture = paints_.description().textures.add({path, TextureImage::open(path)});
  } catch (const Error& failure) {
    tokens.fail(file, failure.what());
  }
  return {.texture = texture, .tile = {1, -1}, .origin = {0, 1}, .linear_filter = true};
}

Paint Textures::image(Parameters& parameters, TextureType type) {
  const Tokens& tokens = parameters.tokens();
  const auto file = parameters.text("filename");
  if (!file) tokens.fail(parameters.kind(), R"(an imagemap needs a "string filename")");
  TextureMap map = load(tokens, *file);
  read_encoding(parameters, map);
  read_mapping(parameters, map);
  const auto filter = parameters.word("filter");
  map.linear_filter = !filter || filter->text != "point";
  parameters.ignore({"maxanisotropy", "trilinear"});  // Many samples filter as well as these do.
  Rgb scale = grey(static_cast<float>(parameters.number("scale").value_or(1)));
  const bool inverts = parameters.flag("invert").value_or(false);
  if (inverts && type == TextureType::spectrum) {
    const TextureImage& image = paints_.image_of(map);
    const bool is_srgb = map.holds_color && !image.high_range();
    map.texture = paints_.add_image(baked(*image.bitmap(), [&](Rgb stored) {
      return max(black, white - scale * (is_srgb ? linear_from_srgb(stored) : stored));
    }));
    scale = white;
  }
  const Paint paint = paints_.product({scale}, wrapped(parameters, map, type));
  return inverts && type == TextureType::scalar ? paints_.mix({white}, {black}, paint) : paint;
}

/// pbrt-v3 takes the luminance, and pbrt-v4 the alpha if there is any.
Paint Textures::as_number(bool is_v3, TextureMap map) {
  if (is_v3) return paints_.grey_of({white, map}, luminance_weights);
  const TextureImage& image = paints_.image_of(map);
  if (image.has_alpha() && image.has_holes()) map.channel = TextureChannel::alpha;
  return paints_.grey_of({white, map});
}

Paint Textures::wrapped(Parameters& parameters, TextureMap map, TextureType type) {
  const Token wrap = parameters.word("wrap").value_or(Token{.text = "repeat"});
  if (wrap.text != "repeat") map.wrap_u = map.wrap_v = Wrap::clamp;
  if (wrap.text != "repeat" && wrap.text != "clamp" && wrap.text != "black") {
    parameters.tokens().warn(wrap,
                             fmt::format(R"(the wrap "{}" is approximated by "clamp")", wrap.text));
  }
  Paint image =
      type == TextureType::scalar ? as_number(parameters.is_v3(), map) : Paint{white, map};
  if (wrap.text != "black") return image;
  // Of three texels by three, only the middle one is white.
  Bitmap window{.size = {3, 3}, .bytes = std::vector<uint8_t>(36)};
  for (size_t i = 0; i < 36; ++i) window.bytes[i] = i / 4 == 4 || i % 4 == 3 ? 255 : 0;
  return paints_.product(image, {white, TextureMap{.texture = paints_.add_image(std::move(window)),
                                                   .tile = 3 * map.tile,
                                                   .origin = map.origin - map.tile,
                                                   .wrap_u = Wrap::clamp,
                                                   .wrap_v = Wrap::clamp,
                                                   .is_mipmapped = false}});
}

/// pbrt-v3 has a flag and pbrt-v4 a name. By default only an image of floats is linear.
void Textures::read_encoding(Parameters& parameters, TextureMap& map) {
  const TextureImage& image = paints_.image_of(map);
  map.holds_color = parameters.flag("gamma").value_or(!image.high_range());
  if (map.holds_color && image.high_range()) {
    map.texture = paints_.add_image(
        baked(*image.bitmap(), [](Rgb stored) { return linear_from_srgb(stored); }));
  }
  const auto encoding = parameters.word("encoding");
  if (!encoding) return;
  map.holds_color = encoding->text == "srgb";
  if (map.holds_color || encoding->text == "linear") return;
  constexpr std::string_view prefix = "gamma ";
  const double gamma = encoding->text.starts_with(prefix)
                           ? parse_number(trim(encoding->text.substr(prefix.size()))).value_or(0)
                           : 0;
  if (gamma <= 0) parameters.reject("encoding", R"("sRGB", "linear", or such as "gamma 2.2")");
  if (gamma != 1 && !image.high_range())
    map.texture = paints_.add_image(with_gamma(*image.bitmap(), gamma));
}

Paint Textures::checkerboard(Parameters& parameters, TextureType type) {
  const Paint even = paint(parameters, "tex1", type).value_or(Paint{white});
  const Paint odd = paint(parameters, "tex2", type).value_or(Paint{black});
  parameters.ignore({"aamode"});
  TextureMap map{.pattern = Pattern::checker};
  if (parameters.number("dimension") == 3) {
    map.space = TextureSpace::world;
    return paints_.mix(even, odd, {white, map});
  }
  read_mapping(parameters, map);
  return paints_.pattern(map, even, odd);
}

Paint Textures::noise(Parameters& parameters) {
  const Token& kind = parameters.kind();
  parameters.tokens().warn(
      kind, fmt::format("the texture \"{}\" is approximated by Lancer's own noise", kind.text));
  const double octaves = parameters.number("octaves").value_or(kind.text == "windy" ? 6 : 8);
  TextureMap map{.pattern = Pattern::noise,
                 .space = TextureSpace::world,
                 .octaves = static_cast<int>(std::clamp<double>(octaves, 1, scene::max_octaves))};
  if (kind.text != "marble") return paints_.mix({black}, {white}, {white, map});
  // Its veins are blue-grey, and follow the sine of y times its scale.
  const double period = 2 * pi / std::clamp(parameters.number("scale").value_or(1), 1e-6, 1e6);
  map.pattern = Pattern::marble;
  map.frame = scaling(splat(period)) * rotation({0, 0, 1}, pi / 2);
  return paints_.mix({{0.85F, 0.85F, 0.88F}}, {{0.35F, 0.35F, 0.5F}}, {white, map});
}

/// The centres of four texels lie on the corners of the unit square.
Paint Textures::bilinear(Parameters& parameters) {
  const auto corner = [&](std::string_view name, Rgb otherwise) {
    return parameters.color(name).value_or(otherwise);
  };
  TextureMap map{
      .texture = paints_.add_image(two_by_two({corner("v00", black), corner("v10", black),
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
  return paints_.product(first, paint(parameters, second_name, second_type).value_or(Paint{}));
}

Paint Textures::mixture(Parameters& parameters, TextureType type) {
  const Paint first = paint(parameters, "tex1", type).value_or(Paint{black});
  const Paint second = paint(parameters, "tex2", type).value_or(Paint{white});
  return paints_.mix(first, second,
                     paint(parameters, "amount", TextureType::scalar).value_or(Paint{grey(0.5F)}));
}

}  // namespace lancer::pbrt
