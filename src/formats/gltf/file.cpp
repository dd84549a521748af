#include "formats/gltf/file.h"

#include <cstring>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <simdutf.h>

#include "base/files.h"
#include "base/limits.h"
#include "base/text.h"
#include "formats/text.h"

namespace lancer::gltf {
namespace {

constexpr auto known_extensions =
    std::to_array<std::string_view>({"EXT_mesh_gpu_instancing",
                                     "EXT_meshopt_compression",
                                     "EXT_texture_webp",
                                     "KHR_draco_mesh_compression",
                                     "KHR_lights_punctual",
                                     "KHR_materials_anisotropy",
                                     "KHR_materials_clearcoat",
                                     "KHR_materials_diffuse_transmission",
                                     "KHR_materials_dispersion",
                                     "KHR_materials_emissive_strength",
                                     "KHR_materials_ior",
                                     "KHR_materials_iridescence",
                                     "KHR_materials_pbrSpecularGlossiness",
                                     "KHR_materials_sheen",
                                     "KHR_materials_specular",
                                     "KHR_materials_transmission",
                                     "KHR_materials_unlit",
                                     "KHR_materials_variants",
                                     "KHR_materials_volume",
                                     "KHR_mesh_quantization",
                                     "KHR_meshopt_compression",
                                     "KHR_node_visibility",
                                     "KHR_texture_transform",
                                     "KHR_xmp",
                                     "KHR_xmp_json_ld"});

uint32_t word_at(std::string_view bytes, size_t at) {
  uint32_t word = 0;
  if (bytes.size() < at + sizeof word) throw Error("it is cut short");
  std::memcpy(&word, &bytes[at], sizeof word);
  return word;
}

/// The first chunk of a type. A .glb has a header of three words, and each chunk one of two.
std::string_view find_chunk(std::string_view bytes, std::string_view type) {
  if (const uint32_t version = word_at(bytes, 4); version != 2)
    throw Error(fmt::format("it is glTF {}; convert it to 2.0", version));
  if (word_at(bytes, 8) > bytes.size()) throw Error("it is cut short");
  for (bytes.remove_prefix(12); bytes.size() >= 8;) {
    const size_t length = word_at(bytes, 0);
    if (length > bytes.size() - 8) throw Error("it is cut short");
    if (bytes.substr(4, 4) == type) return bytes.substr(8, length);
    bytes.remove_prefix(8 + length);
  }
  return {};
}

}  // namespace

File::File(const std::filesystem::path& path, Diagnostics& diagnostics)
    : diagnostics_(diagnostics), bytes_(read_file(path, limits::scene_file_bytes)) {
  if (bytes_.starts_with("glTF")) {
    const std::string_view json = find_chunk(bytes_, "JSON");
    // Some writers pad it with zeros, where the format asks for spaces.
    source_ = decode_text(path, std::string(json.substr(0, json.find_last_not_of('\0') + 1)));
    binary_ = find_chunk(bytes_, {"BIN\0", 4});
  } else {
    source_ = decode_text(path, std::exchange(bytes_, {}));
  }
  source_.text = as_utf8(source_.text);
  const auto fail = [&](size_t at, const char* message) {
    diagnostics_.error(source_, static_cast<SourceOffset>(at), message);
    throw Error("it is not valid glTF");
  };
  try {
    json_ = std::make_unique<nlohmann::json>(nlohmann::json::parse(source_.text));
  } catch (const nlohmann::json::parse_error& failure) {
    fail(failure.byte - 1, failure.byte > source_.text.size()
                               ? "the JSON ends before it is closed; the file may be cut short"
                               : "this is not JSON; look for a missing comma, quote or bracket");
  } catch (const nlohmann::json::out_of_range&) {
    fail(0, "a number in it is too large to be one");
  }
}

File::~File() = default;

void File::check_features() const {
  const Json asset = (*this)["asset"];
  if (!asset) asset.fail("");
  if (const Json version = asset["version"]; !version.text_or("2.0").starts_with('2'))
    version.fail(fmt::format("says glTF {}; convert it to 2.0", version.text()));
  for (const bool is_required : {true, false}) {
    for (const Json entry :
         (*this)[is_required ? "extensionsRequired" : "extensionsUsed"].items()) {
      const std::string& name = entry.text();
      if (std::ranges::count(known_extensions, name) > 0) continue;
      // Without one of a material's the shapes are still right, and the colours near enough.
      if (is_required && !name.starts_with("KHR_materials_"))
        entry.fail(
            fmt::format("needs the extension {}, which Lancer lacks; export it without", name));
      warn(entry, fmt::format("the extension {} is not supported, and is left out", name));
    }
  }
}

void File::warn(Json at, const std::string& message) const {
  if (!diagnostics_.would_warn(message)) return;
  const size_t offset = locate(*json_, at.place(), source_.text).offset;
  diagnostics_.warn_once(message, source_, static_cast<SourceOffset>(offset), message);
}

void File::report(const Fault& fault, std::string_view outcome) const {
  const std::string topic(outcome);
  if (!outcome.empty() && !diagnostics_.would_warn(topic)) return;
  const auto [path, offset] = locate(*json_, fault.at, source_.text);
  const std::string message = fmt::format("{} {}{}", path, fault.what(), outcome);
  const auto at = static_cast<SourceOffset>(offset);
  outcome.empty() ? diagnostics_.error(source_, at, message)
                  : diagnostics_.warn_once(topic, source_, at, message);
}

std::optional<std::string> data_in_uri(Json uri) {
  const std::string_view text = uri.text();
  if (!text.starts_with("data:")) return std::nullopt;
  const size_t comma = std::min(text.find(','), text.size() - 1);
  const std::string_view data = text.substr(comma + 1);
  if (!text.substr(0, comma).ends_with(";base64")) return percent_decoded(data);
  const char* digits = std::to_address(data.begin());
  std::string bytes(simdutf::maximal_binary_length_from_base64(digits, data.size()), '\0');
  const simdutf::result result = simdutf::base64_to_binary(digits, data.size(), bytes.data());
  if (result.error != simdutf::SUCCESS) uri.fail("is not valid base64");
  bytes.resize(result.count);
  return bytes;
}

std::string name_in_uri(Json uri) {
  if (uri.text().find("://") != std::string::npos)
    uri.fail(
        fmt::format("is '{:.80}', which is not a file, and Lancer fetches nothing", uri.text()));
  return percent_decoded(uri.text());
}

}  // namespace lancer::gltf
