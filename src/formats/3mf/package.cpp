#include "formats/3mf/package.h"

#include <array>
#include <memory>

#include <fmt/format.h>
#include <minizip/unzip.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/text.h"
#include "formats/text.h"

namespace lancer::three_mf {
namespace {

constexpr const char* damaged = "it is not a whole ZIP archive; it may be cut short";

using Archive = std::unique_ptr<void, decltype(&unzClose)>;

Archive open_archive(const std::filesystem::path& path) {
  Archive archive(unzOpen64(path.c_str()), unzClose);
  if (!archive) throw Error(damaged);
  return archive;
}

class TagStream final : public XmlHandler {
 public:
  TagStream(std::string_view part, const Package::Start& start) : part_(part), start_(start) {}

  void start(const XmlTag& xml) override {
    const Tag tag(xml);
    try {
      if (open_.size() > limits::model_nesting)
        throw Error(fmt::format("elements are nested more than {} deep", limits::model_nesting));
      start_(tag, open_.empty() ? std::string_view{} : open_.back());
    } catch (const Error& cause) {
      throw Error(fmt::format("{}:{}: {}", part_, xml.line, cause.what()));
    }
    open_.emplace_back(tag.name());
  }
  void end() override { open_.pop_back(); }

 private:
  std::string_view part_;
  const Package::Start& start_;
  std::vector<std::string> open_;
};

}  // namespace

Package::Package(std::filesystem::path path) : path_(std::move(path)) {
  const Archive archive = open_archive(path_);
  uint64_t unpacked = 0;
  for (int state = unzGoToFirstFile(archive.get()); state == UNZ_OK;
       state = unzGoToNextFile(archive.get())) {
    unz_file_info64 info{};
    unz64_file_pos position{};
    std::array<char, 1024> name{};
    unzGetCurrentFileInfo64(archive.get(), &info, name.data(), name.size() - 1, nullptr, 0, nullptr,
                            0);
    unzGetFilePos64(archive.get(), &position);
    unpacked += std::min<uint64_t>(info.uncompressed_size, limits::scene_file_bytes + 1);
    if (unpacked > limits::scene_file_bytes)
      throw Error(fmt::format("it unpacks to more than {} bytes", limits::scene_file_bytes));
    entries_[normal_name(name.data())] = {static_cast<uint64_t>(position.pos_in_zip_directory),
                                          position.num_of_file, info.uncompressed_size};
  }
}

std::string Package::normal_name(std::string_view name) {
  std::string path = lower_case(percent_decoded(name));
  std::ranges::replace(path, '\\', '/');
  return std::filesystem::path(path).lexically_normal().relative_path().string();
}

const Package::Entry& Package::entry(std::string_view name) const {
  const auto found = entries_.find(normal_name(name));
  if (found == entries_.end()) throw Error(fmt::format("its part '{}' does not exist", name));
  return found->second;
}

/// Unpacks one part, a block at a time.
class Package::Stream {
 public:
  Stream(const Package& package, std::string_view name)
      : entry_(package.entry(name)), archive_(open_archive(package.path_)) {
    const unz64_file_pos position{static_cast<int64_t>(entry_.directory_offset), entry_.number};
    if (unzGoToFilePos64(archive_.get(), &position) != UNZ_OK ||
        unzOpenCurrentFile(archive_.get()) != UNZ_OK)
      throw Error(damaged);
  }

  /// Empty at the end.
  std::string_view next_block() {
    const int count = unzReadCurrentFile(archive_.get(), block_.data(), block_.size());
    done_ += std::max(count, 0);
    if (count > 0
            ? done_ > entry_.size
            : unzCloseCurrentFile(archive_.get()) != UNZ_OK || done_ != entry_.size || count < 0)
      throw Error(damaged);
    return {block_.data(), static_cast<size_t>(count)};
  }

 private:
  Entry entry_;
  Archive archive_;
  std::vector<char> block_ = std::vector<char>(size_t{1} << 17U);
  uint64_t done_ = 0;
};

std::string Package::read(std::string_view name) const {
  require_memory(static_cast<double>(entry(name).size), "unpacking it");
  Stream stream(*this, name);
  std::string bytes;
  for (std::string_view block; !(block = stream.next_block()).empty();) bytes += block;
  return bytes;
}

void Package::parse(std::string_view name, const Start& start) const {
  Stream stream(*this, name);
  TagStream tags(name, start);
  if (const auto fault = parse_xml([&] { return stream.next_block(); }, tags))
    throw Error(
        fmt::format("{}:{}: this is not well-formed XML ({})", name, fault->line, fault->message));
}

}  // namespace lancer::three_mf
