#pragma once

#include <memory>
#include <optional>

#include "base/diagnostics.h"
#include "formats/gltf/json.h"

namespace lancer::gltf {

/// A .gltf or .glb file: its JSON, and the bytes that go with it.
class File {
 public:
  /// Throws `Error` if it is not JSON.
  File(const std::filesystem::path& path, Diagnostics& diagnostics);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  Json operator[](std::string_view name) const { return Json(*json_)[name]; }
  const std::filesystem::path& path() const { return source_.path; }
  /// The binary chunk of a .glb.
  std::string_view binary() const { return binary_; }

  /// Refuses a version or an extension that the shapes depend on, and warns of the others.
  void check_features() const;

  /// Says nothing if it has already said the same.
  void warn(Json at, const std::string& message) const;
  /// As an error, or as a warning that ends with what follows from it.
  void report(const Fault& fault, std::string_view outcome = {}) const;

 private:
  Diagnostics& diagnostics_;
  std::string bytes_;
  std::string_view binary_;
  Source source_;  ///< The JSON alone.
  std::unique_ptr<nlohmann::json> json_;
};

/// What a "data:" URI holds. Empty for any other.
std::optional<std::string> data_in_uri(Json uri);

/// The name of the file that a URI stands for.
std::string name_in_uri(Json uri);

}  // namespace lancer::gltf
