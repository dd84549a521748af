#include "formats/3mf/model_part.h"

#include <charconv>

#include <fmt/format.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "formats/text.h"

namespace lancer::three_mf {
namespace {

using Kind = PropertyGroup::Kind;

Affine transform_of(const Tag& tag) {
  const std::vector<double> m = tag.numbers("transform");
  if (m.empty()) return {};
  if (m.size() != 12) throw Error("a transform needs twelve numbers");
  return {{m[0], m[1], m[2]}, {m[3], m[4], m[5]}, {m[6], m[7], m[8]}, {m[9], m[10], m[11]}};
}

Component component_of(const Tag& tag) {
  return {std::string(tag.text("path")), tag.index("objectid"), transform_of(tag)};
}

Rgba color_of(const Tag& tag, std::string_view name) {
  if (tag.text(name).empty()) return {linear_from_srgb(scene::unpainted_color), 1};
  if (const std::optional<Rgba> color = parse_color(tag.text(name))) return *color;
  throw Error(
      fmt::format("'{}' must be #RRGGBB or #RRGGBBAA, not \"{:.40}\"", name, tag.text(name)));
}

float share_of(const Tag& tag, std::string_view name, double otherwise) {
  return static_cast<float>(std::clamp(tag.number(name, otherwise), 0.0, 1.0));
}

Wrap wrap_of(std::string_view style) {
  if (style == "mirror") return Wrap::mirror;
  return style == "clamp" || style == "none" ? Wrap::clamp : Wrap::repeat;
}

Display translucent_display(const Tag& tag) {
  std::vector<double> attenuation = tag.numbers("attenuation");
  std::vector<double> indices = tag.numbers("refractiveindex");
  attenuation.resize(3);
  indices.resize(3, 1);
  return {.roughness = share_of(tag, "roughness", 0),
          .refraction_index = std::clamp(indices[1], 1.0, 10.0),
          .attenuation = max(black, to_rgb({attenuation[0], attenuation[1], attenuation[2]}))};
}

class PartReader {
 public:
  void start(const Tag& tag, std::string_view parent) {
    const std::string_view name = tag.name();
    if (object_ != nullptr && parent == "vertices" && name == "vertex") {
      object_->vertices.push_back({tag.number("x"), tag.number("y"), tag.number("z")});
    } else if (object_ != nullptr && parent == "triangles" && name == "triangle") {
      add_triangle(tag);
    } else if (object_ != nullptr && name == "component") {
      object_->components.push_back(component_of(tag));
    } else if (parent == "resources") {
      begin_resource(tag);
    } else if (parent == "build" && name == "item") {
      part.items.push_back(component_of(tag));
    } else if (parent.empty()) {
      begin_model(tag);
    } else if (group_ != nullptr) {
      add_entry(tag);
    } else if (displays_ != nullptr) {
      add_display(tag);
    } else if (name == "beamlattice") {
      part.has_beams = true;
    }
  }

  ModelPart part;

 private:
  void begin_model(const Tag& tag) {
    static const std::map<std::string_view, double> units{
        {"micron", 1e-6}, {"centimeter", 1e-2}, {"inch", 0.0254}, {"foot", 0.3048}, {"meter", 1}};
    if (const auto unit = units.find(tag.text("unit")); unit != units.end())
      part.metres_a_unit = unit->second;
    // Slices only repeat the mesh, and sets of triangles only name parts of it.
    for (const std::string_view prefix : split_words(tag.text("requiredextensions"))) {
      const std::string_view space = tag.exact_text(fmt::format("xmlns:{}", prefix));
      const auto is_named = [&](const char* word) {
        return space.find(word) != std::string_view::npos;
      };
      if (space.empty() ||
          std::ranges::any_of(std::array{"/core/", "/material/", "/production/", "/slice/",
                                         "/trianglesets/", "bambulab", "slic3r"},
                              is_named))
        continue;
      throw Error(
          fmt::format("it needs the extension {}, which Lancer lacks; export it as a mesh", space));
    }
  }

  template <class T>
  T* add(std::map<uint32_t, T>& resources, const Tag& tag, const T& resource = {}) {
    const auto [entry, is_new] = resources.try_emplace(tag.index("id"), resource);
    if (!is_new) throw Error(fmt::format("two resources have the id {}", entry->first));
    return &entry->second;
  }

  void begin_resource(const Tag& tag) {
    const std::string_view name = tag.name();
    object_ = nullptr;
    group_ = nullptr;
    displays_ = nullptr;
    mixed_.clear();
    display_ = tag.index("displaypropertiesid", no_index);
    if (name == "object") {
      const uint32_t entry = tag.index("pindex", 0);
      object_ = add(part.objects, tag,
                    {.name = std::string(tag.text("name")),
                     .is_printed = tag.text("type") != "other",
                     .property = {tag.index("pid", no_index), {entry, entry, entry}}});
    } else if (name == "basematerials" || name == "colorgroup") {
      group_ = add(part.groups, tag, {name == "colorgroup" ? Kind::colors : Kind::materials});
    } else if (name == "compositematerials") {
      begin_composites(tag);
    } else if (name == "texture2dgroup") {
      group_ = add(part.groups, tag, {.kind = Kind::texture, .texture = tag.index("texid")});
    } else if (name == "multiproperties") {
      group_ = add(part.groups, tag, {.kind = Kind::layers, .layer_groups = tag.indices("pids")});
      for (const std::string_view method : split_words(tag.text("blendmethods")))
        group_->multiplies.push_back(method == "multiply");
    } else if (name == "texture2d") {
      add(part.textures, tag,
          {std::string(tag.text("path")),
           {.wrap_u = wrap_of(tag.text("tilestyleu")),
            .wrap_v = wrap_of(tag.text("tilestylev")),
            .linear_filter = tag.text("filter") != "nearest",
            .holds_color = true}});
    } else if (name.ends_with("displayproperties")) {
      displays_ = add(part.displays, tag);
    }
  }

  void begin_composites(const Tag& tag) {
    const auto bases = part.groups.find(tag.index("matid"));
    for (const uint32_t index : tag.indices("matindices")) {
      if (bases == part.groups.end() || index >= bases->second.colors.size())
        throw Error(fmt::format("the material {} that this mixes does not exist", index));
      mixed_.push_back(bases->second.colors[index].value.rgb);
    }
    group_ = add(part.groups, tag, {Kind::materials});
  }

  Rgb mixture(const Tag& tag) const {
    std::vector<double> shares = tag.numbers("values");
    shares.resize(mixed_.size());
    const bool is_even = std::ranges::none_of(shares, [](double share) { return share > 0; });
    Vec3 sum;
    double total = 0;
    for (size_t i = 0; i < shares.size(); ++i) {
      const double share = is_even ? 1 : std::max(0.0, shares[i]);
      sum += share * to_vec3(mixed_[i]);
      total += share;
    }
    return total > 1e-30 ? to_rgb(sum / total) : white;
  }

  void add_entry(const Tag& tag) {
    const std::string_view name = tag.name();
    if (name == "base") {
      group_->colors.push_back(
          {color_of(tag, "displaycolor"), tag.index("displaypropertiesid", display_)});
    }
    if (name == "color") group_->colors.push_back({color_of(tag, "color"), display_});
    if (name == "composite") group_->colors.push_back({{mixture(tag), 1}, display_});
    if (name == "tex2coord")
      group_->uvs.push_back(narrow(Vec2{tag.number("u"), 1 - tag.number("v")}));
    if (name == "multi") group_->layer_entries.push_back(tag.indices("pindices"));
  }

  void add_display(const Tag& tag) {
    if (tag.name() == "pbmetallic") {
      displays_->push_back({share_of(tag, "metallicness", 0), share_of(tag, "roughness", 1)});
    } else if (tag.name() == "pbspecular") {
      const Rgba specular = parse_color(tag.text("specularcolor")).value_or(Rgba{grey(0.04F)});
      displays_->push_back(
          {.roughness = 1 - share_of(tag, "glossiness", 0), .reflectance = average(specular.rgb)});
    } else if (tag.name() == "translucent") {
      displays_->push_back(translucent_display(tag));
    }
  }

  void add_triangle(const Tag& tag) {
    const Corners corners{tag.index("v1"), tag.index("v2"), tag.index("v3")};
    if (const uint32_t highest = std::ranges::max(corners); highest >= object_->vertices.size()) {
      throw Error(fmt::format("there is no vertex {}: this object has {}, numbered from 0", highest,
                              object_->vertices.size()));
    }
    const auto number = static_cast<uint32_t>(object_->triangles.size());
    object_->triangles.push_back(corners);
    if (tag.attribute_count() == 3) return;
    if (const uint32_t first = tag.index("p1", no_index); first != no_index) {
      object_->properties.resize(number);
      object_->properties.push_back({tag.index("pid", object_->property.group),
                                     {first, tag.index("p2", first), tag.index("p3", first)}});
    }
    std::string_view painting = tag.text("paint_color");
    if (painting.empty()) painting = tag.text("mmu_segmentation");
    if (!painting.empty()) object_->paintings.emplace_back(number, painting);
  }

  Object* object_ = nullptr;
  PropertyGroup* group_ = nullptr;
  std::vector<Display>* displays_ = nullptr;
  uint32_t display_ = no_index;
  std::vector<Rgb> mixed_;
};

}  // namespace

ModelPart read_model_part(const Package& package, const std::string& name) {
  PartReader reader;
  package.parse(name, [&](const Tag& tag, std::string_view parent) { reader.start(tag, parent); });
  return std::move(reader.part);
}

std::optional<Rgba> parse_color(std::string_view text) {
  if (!text.starts_with('#') || (text.size() != 7 && text.size() != 9)) return std::nullopt;
  uint32_t bits = 0;
  const char* end = std::to_address(text.end());
  if (std::from_chars(&text[1], end, bits, 16).ptr != end) return std::nullopt;
  if (text.size() == 7) bits = bits << 8U | 255U;
  return Rgba{linear_from_srgb(unpack_color(bits >> 8U)), static_cast<float>(bits & 255U) / 255};
}

}  // namespace lancer::three_mf
