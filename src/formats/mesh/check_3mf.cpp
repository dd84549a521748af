#include <map>
#include <memory>

#include <fmt/format.h>
#include <minizip/unzip.h>
#include <pugixml.hpp>

#include "base/limits.h"
#include "base/memory.h"
#include "base/text.h"
#include "formats/hierarchy.h"
#include "formats/mesh/checks.h"

namespace lancer {
namespace {

constexpr const char* damaged = "it is not a whole ZIP archive; it may be cut short";

std::string unpack_entry(unzFile archive, uint64_t size) {
  // Parsed, it takes some times the memory of its text.
  require_memory(5 * static_cast<double>(size), "unpacking it");
  if (unzOpenCurrentFile(archive) != UNZ_OK) throw Error(damaged);
  std::string text;
  std::vector<char> block(size_t{1} << 16U);
  for (int count = 1; count > 0 && text.size() <= size;) {
    count = unzReadCurrentFile(archive, block.data(), block.size());
    text.append(block.data(), std::max(count, 0));
  }
  if (unzCloseCurrentFile(archive) != UNZ_OK || text.size() != size) throw Error(damaged);
  return text;
}

void check_indices(pugi::xml_node object) {
  const auto vertices = object.child("mesh").child("vertices").children("vertex");
  const int64_t count = std::distance(vertices.begin(), vertices.end());
  for (const pugi::xml_node triangle : object.child("mesh").child("triangles")) {
    for (const char* corner : {"v1", "v2", "v3"}) {
      const int64_t index = triangle.attribute(corner).as_llong();
      if (index >= 0 && index < count) continue;
      throw Error(fmt::format("there is no vertex {}: its object {} has {}, numbered from 0", index,
                              object.attribute("id").value(), count));
    }
  }
}

void check_model(std::string text) {
  pugi::xml_document document;
  if (const auto result = document.load_buffer_inplace(text.data(), text.size()); !result)
    throw Error(fmt::format("its model is not well-formed XML: {}", result.description()));
  const pugi::xml_node model = document.child("model");
  // The first is the build, which holds the items.
  std::vector<pugi::xml_node> lists{model.child("build")};
  std::map<int, uint32_t> index_of_id;
  for (const pugi::xml_node object : model.child("resources").children("object")) {
    check_indices(object);
    if (!index_of_id.try_emplace(object.attribute("id").as_int(), lists.size()).second)
      throw Error(fmt::format("two objects have the id {}", object.attribute("id").value()));
    lists.push_back(object);
  }
  std::vector<std::vector<uint32_t>> children(lists.size());
  for (size_t i = 0; i < lists.size(); ++i) {
    for (const pugi::xml_node part : i == 0 ? lists[i] : lists[i].child("components")) {
      if (part.attribute("objectid").empty()) continue;
      if (!part.attribute("p:path").empty())
        throw Error(
            "it is a slicer's project, whose parts are in files of their own; export it as a "
            "generic 3MF or as STL");
      const auto found = index_of_id.find(part.attribute("objectid").as_int());
      children[i].push_back(found == index_of_id.end() ? ~0U : found->second);
    }
  }
  if (const auto fault = find_hierarchy_fault(children)) {
    throw Error(fmt::format("its {} {}{}{}", lists[fault->node].name(),
                            lists[fault->node].attribute("id").value(), fault->node == 0 ? "" : " ",
                            fault->complaint));
  }
}

}  // namespace

std::optional<std::string> checked_3mf(const std::filesystem::path& path, Diagnostics& /*unused*/) {
  const std::unique_ptr<void, decltype(&unzClose)> archive(unzOpen64(path.c_str()), unzClose);
  if (!archive) throw Error(damaged);
  uint64_t unpacked = 0;
  for (int state = unzGoToFirstFile(archive.get()); state == UNZ_OK;
       state = unzGoToNextFile(archive.get())) {
    unz_file_info64 entry{};
    std::array<char, 1024> name{};
    unzGetCurrentFileInfo64(archive.get(), &entry, name.data(), name.size() - 1, nullptr, 0,
                            nullptr, 0);
    unpacked += std::min<uint64_t>(entry.uncompressed_size, limits::scene_file_bytes + 1);
    if (unpacked > limits::scene_file_bytes)
      throw Error(fmt::format("it unpacks to more than {} bytes", limits::scene_file_bytes));
    if (lower_case(name.data()).ends_with(".model"))
      check_model(unpack_entry(archive.get(), entry.uncompressed_size));
  }
  return std::nullopt;
}

}  // namespace lancer
