#include "formats/gltf/file.h"

#include <charconv>
#include <cstring>
#include <span>

#include <fmt/format.h>

#include "base/files.h"
#include "base/limits.h"
#include "base/references.h"
#include "base/text.h"
#include "formats/hierarchy.h"
#include "formats/text.h"

namespace lancer::gltf {
namespace {

constexpr std::array<std::string_view, 10> known_extensions{
    "KHR_lights_punctual",   "KHR_materials_emissive_strength",
    "KHR_materials_ior",     "KHR_materials_transmission",
    "KHR_materials_unlit",   "KHR_materials_volume",
    "KHR_mesh_quantization", "KHR_texture_transform",
    "KHR_xmp_json_ld",       "KHR_xmp"};

/// A .glb has a header of three words, then the JSON's length and type.
constexpr size_t whole_length_at = 8, json_length_at = 12, json_at = 20;
constexpr char index_mark = '#';

std::string_view json_in(std::string_view bytes) {
  if (!bytes.starts_with("glTF")) return bytes;
  uint32_t length = 0;
  if (bytes.size() >= json_at) std::memcpy(&length, &bytes[json_length_at], sizeof length);
  uint32_t whole_length = 0;
  if (bytes.size() >= json_at)
    std::memcpy(&whole_length, &bytes[whole_length_at], sizeof whole_length);
  if (bytes.size() < std::max<size_t>(json_at + length, whole_length))
    throw Error("it is cut short");
  return bytes.substr(json_at, length);
}

std::string with_json(std::string bytes, std::string json) {
  if (!bytes.starts_with("glTF")) return json;
  json.resize((json.size() + 3) / 4 * 4, ' ');
  bytes.replace(json_at, json_in(bytes).size(), json);
  for (const auto& [at, size] :
       {std::pair{whole_length_at, bytes.size()}, {json_length_at, json.size()}}) {
    const auto word = static_cast<uint32_t>(size);
    std::memcpy(&bytes[at], &word, sizeof word);
  }
  return bytes;
}

/// Copying and printing JSON recurse. No real file comes near this.
Json parse_shallow(const std::string& text) {
  static constexpr int deepest = 200;
  return Json::parse(text, [](int depth, Json::parse_event_t /*event*/, const Json& /*value*/) {
    if (depth > deepest) throw Error(fmt::format("its JSON is nested more than {} deep", deepest));
    return true;
  });
}

Json labelled(Json json) {
  for (const char* list : {"nodes", "meshes", "materials", "images"}) {
    if (!json.contains(list)) continue;
    size_t index = 0;
    for (Json& item : json[list]) item["name"] = index_mark + std::to_string(index++);
  }
  if (json.contains("buffers")) {
    for (Json& buffer : json["buffers"]) {
      if (const std::string uri = buffer.value("uri", "data:"); !uri.starts_with("data:"))
        buffer["uri"] = path_in_uri(uri);
    }
  }
  for (const char* unused : {"animations", "extensionsRequired"}) json.erase(unused);
  return json;
}

}  // namespace

File::File(const std::filesystem::path& path, Diagnostics& diagnostics)
    : diagnostics_(diagnostics) {
  std::string bytes = read_file(path, limits::scene_file_bytes);
  source_ = {path, as_utf8(decode_text(path, std::string(json_in(bytes))).text)};
  try {
    json_ = parse_shallow(source_.text);
  } catch (const Json::parse_error& failure) {
    fail(failure.byte - 1, failure.byte > source_.text.size()
                               ? "the JSON ends before it is closed; the file may be cut short"
                               : "this is not JSON; look for a missing comma, quote or bracket");
  }
  if (const std::string version = json_.at("asset").value("version", "2.0");
      !version.starts_with('2'))
    throw Error(fmt::format("it is glTF {}; convert it to 2.0", version));
  check_extensions();
  check_nodes();
  decoded_ = std::make_unique<AssimpFile>(path, with_json(std::move(bytes), labelled(json_).dump()),
                                          diagnostics);
}

void File::check_extensions() const {
  const Json required = json_.value("extensionsRequired", Json::array());
  for (const Json& entry : json_.value("extensionsUsed", required)) {
    const std::string name = entry;
    if (std::ranges::count(known_extensions, name) > 0) continue;
    // Without one of these the shapes are still right, and the colours near enough.
    if (std::ranges::count(required, entry) > 0 && !name.starts_with("KHR_materials_"))
      throw Error(
          fmt::format("it needs the extension {}, which Lancer lacks; export it without", name));
    warn(name, fmt::format("the extension {} is not supported, and is left out", name));
  }
}

void File::check_nodes() const {
  const Json* nodes = child(json_, "nodes");
  if (nodes == nullptr) return;
  std::vector<std::vector<uint32_t>> children;
  for (const Json& node : *nodes) {
    std::ranges::transform(node.value("children", Json::array()),
                           std::back_inserter(children.emplace_back()), whole);
  }
  if (const auto fault = find_hierarchy_fault(children))
    fail(place_of("children"), fmt::format("node {} {}", fault->node, fault->complaint));
}

void File::require_all_faces(const aiMesh& part) const {
  constexpr uint32_t triangle_list = 4;
  const Json* mesh = entry("meshes", part.mName);
  if (mesh == nullptr) return;
  // Assimp calls the second part of the mesh "#7" "#7-1".
  const std::string_view name = part.mName.C_Str();
  size_t index = 0;
  if (const size_t dash = name.find('-'); dash != std::string_view::npos)
    std::from_chars(&name[dash] + 1, std::to_address(name.end()), index);
  const Json& primitive = mesh->at("primitives").at(index);
  if (!primitive.contains("indices") || whole_in(primitive, "mode", triangle_list) != triangle_list)
    return;
  const size_t accessor = whole(primitive["indices"]);
  if (part.mNumFaces < whole(json_.at("accessors").at(accessor).at("count")) / 3) {
    fail(place_of("indices"),
         fmt::format("an index in accessor {} is past the {} of its mesh", accessor,
                     counted(part.mNumVertices, "vertex", "vertices")));
  }
}

std::vector<std::filesystem::path> File::side_files() const {
  std::vector<std::filesystem::path> files = decoded().side_files();
  if (!json_.contains("images")) return files;
  for (const Json& image : json_["images"]) {
    const std::string uri = image.value("uri", "data:");
    if (uri.starts_with("data:") || uri.find("://") != std::string::npos) continue;
    if (const auto file = try_referenced_file(path_in_uri(uri), path())) files.push_back(*file);
  }
  return files;
}

const Json* File::entry(const char* list, const aiString& name) const {
  size_t index = 0;
  if (name.data[0] != index_mark) return nullptr;
  std::from_chars(&name.data[1], &name.data[name.length], index);
  return &json_.at(list).at(index);
}

const aiTexture* File::embedded_image(size_t index) const {
  const aiString name(index_mark + std::to_string(index));
  for (const aiTexture* image : std::span(decoded()->mTextures, decoded()->mNumTextures)) {
    if (image->mFilename == name) return image;
  }
  return nullptr;
}

void File::warn(const std::string& word, std::string message) const {
  if (diagnostics_.would_warn("glTF " + word))
    diagnostics_.warn_once("glTF " + word, source_, place_of(word), std::move(message));
}

SourceOffset File::place_of(const std::string& word) const {
  const size_t at = source_.text.find('"' + word + '"');
  return at == std::string::npos ? 0 : static_cast<SourceOffset>(at);
}

void File::fail(size_t at, std::string message) const {
  diagnostics_.error(source_, static_cast<SourceOffset>(at), std::move(message));
  throw Error("it is not valid glTF");
}

const Json* child(const Json& object, const char* name) {
  const auto found = object.find(name);
  return found == object.end() ? nullptr : &*found;
}

const Json* extension(const Json& object, const char* name) {
  const Json* all = child(object, "extensions");
  return all == nullptr ? nullptr : child(*all, name);
}

uint32_t whole(const Json& value) {
  const double number = value;
  if (number < 0 || number > std::numeric_limits<uint32_t>::max() || number != std::floor(number))
    throw Error(fmt::format("{} stands where an index or a count should", number));
  return static_cast<uint32_t>(number);
}

uint32_t whole_in(const Json& object, const char* name, uint32_t otherwise) {
  const Json* value = child(object, name);
  return value == nullptr ? otherwise : whole(*value);
}

std::string path_in_uri(std::string_view uri) {
  if (uri.find("://") != std::string_view::npos)
    throw Error(fmt::format("'{}' is not a file, and Lancer fetches nothing", uri));
  std::string path;
  for (size_t i = 0; i < uri.size(); ++i) {
    uint8_t byte = 0;
    const char* digits = &uri[i] + 1;
    const bool is_escape = uri[i] == '%' && i + 2 < uri.size() &&
                           std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    path += is_escape ? static_cast<char>(byte) : uri[i];
    if (is_escape) i += 2;
  }
  return path;
}

}  // namespace lancer::gltf
