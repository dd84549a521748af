#include "job/checkpoints/checkpoint.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/limits.h"
#include "base/memory.h"
#include "image/channels.h"
#include "job/options/choices.h"

namespace lancer::job {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;
using render::Film;

constexpr int format_version = 1;
constexpr const char* note_name = "lancer:checkpoint";

/// The film's first values are doubles. What a float cannot hold of each goes in a second channel.
constexpr size_t doubled_values = 4;
constexpr size_t finished_channel = Film::values_a_pixel + doubled_values;

const std::vector<std::string>& channel_names() {
  static const std::vector<std::string> names{
      "sum.R",    "sum.G",        "sum.B",    "sum.squares", "caustic.sum", "caustic.squares",
      "seen.R",   "seen.G",       "seen.B",   "albedo.R",    "albedo.G",    "albedo.B",
      "normal.X", "normal.Y",     "normal.Z", "count",       "rest.R",      "rest.G",
      "rest.B",   "rest.squares", "finished"};
  return names;
}

std::string note_of(const CheckpointHeader& header) {
  return Json{{"version", format_version},
              {"fingerprint", header.fingerprint},
              {"schedule", header.schedule},
              {"first_sample", header.samples.first},
              {"end_sample", header.samples.end},
              {"next_sample", header.next_sample},
              {"tone", word_for(tones, header.view_transform.tone)},
              {"gain", header.view_transform.gain},
              {"classic", header.is_classic},
              {"keeps_seen", header.keeps_seen}}
      .dump(-1, ' ', true);
}

CheckpointHeader header_in(const Json& note, ImageSize size) {
  if (const int version = note.at("version"); version != format_version)
    throw Error(fmt::format("it has format {}, which needs a newer Lancer", version));
  const std::optional<Tone> tone = value_for(tones, note.at("tone").get<std::string>());
  CheckpointHeader header{note.at("fingerprint"),
                          note.at("schedule"),
                          {note.at("first_sample"), note.at("end_sample")},
                          note.at("next_sample"),
                          size,
                          {tone.value_or(Tone::linear), note.at("gain")},
                          note.at("classic"),
                          note.at("keeps_seen")};
  if (!tone || !std::isfinite(header.view_transform.gain) || header.view_transform.gain <= 0 ||
      header.samples.first > std::min(header.samples.end, header.next_sample) ||
      std::max(header.samples.end, header.next_sample) > limits::samples) {
    throw Error("its header is damaged");
  }
  return header;
}

/// Adds the file's sums to the film's.
void add_file(const fs::path& path, Checkpoint& checkpoint) {
  const int width = checkpoint.header.size.width;
  std::vector<double> values(Film::values_a_pixel * width);
  read_channels(path, channel_names(), [&](int y, std::span<float> row) {
    for (int x = 0; x < width; ++x) {
      const std::span<const float> stored = row.subspan(x * channel_names().size());
      double* pixel = &values[x * Film::values_a_pixel];
      std::copy_n(stored.begin(), Film::values_a_pixel, pixel);
      for (size_t i = 0; i < doubled_values; ++i) pixel[i] += stored[Film::values_a_pixel + i];
      if (const double count = pixel[Film::values_a_pixel - 1];
          std::isnan(count) || count < 0 || count > limits::samples)
        throw Error(
            fmt::format("cannot read the checkpoint {}: its counts are damaged", path.string()));
      if (std::isnan(pixel[0] + pixel[1] + pixel[2]))
        throw Error(
            fmt::format("cannot read the checkpoint {}: its sums are damaged", path.string()));
      checkpoint.is_pixel_finished[render::index_of({x, y}, checkpoint.header.size)] =
          stored[finished_channel] > 0 ? 1 : 0;
    }
    checkpoint.film.add_row(y, values);
  });
}

Checkpoint blank_checkpoint(CheckpointHeader header) {
  const ImageSize size = header.size;
  require_memory(100 * static_cast<double>(size.area()), "a checkpoint of this size");
  return {std::move(header), Film(size), std::vector<char>(size.area())};
}

}  // namespace

void write_checkpoint(const fs::path& path, const CheckpointHeader& header, const Film& film,
                      std::span<const char> is_pixel_finished) {
  std::vector<double> values(Film::values_a_pixel * header.size.width);
  write_channels(path, {header.size, channel_names(), {{note_name, note_of(header)}}},
                 [&](int y, std::span<float> row) {
                   film.copy_row(y, values);
                   for (int x = 0; x < header.size.width; ++x) {
                     const std::span<float> stored = row.subspan(x * channel_names().size());
                     const double* pixel = &values[x * Film::values_a_pixel];
                     for (size_t i = 0; i < Film::values_a_pixel; ++i)
                       stored[i] = static_cast<float>(pixel[i]);
                     for (size_t i = 0; i < doubled_values; ++i)
                       stored[Film::values_a_pixel + i] =
                           std::isfinite(stored[i]) ? static_cast<float>(pixel[i] - stored[i]) : 0;
                     stored[finished_channel] =
                         is_pixel_finished[render::index_of({x, y}, header.size)];
                   }
                 });
}

CheckpointHeader read_checkpoint_header(const fs::path& path) {
  const ChannelsHeader file = read_channels_header(path, note_name);
  const auto failure = [&](std::string_view cause) {
    return Error(fmt::format("cannot read the checkpoint {}: {}", path.string(), cause));
  };
  if (!file.notes.contains(note_name))
    throw failure("it is only a picture; --checkpoint FILE writes one");
  try {
    return header_in(Json::parse(file.notes.at(note_name)), file.size);
  } catch (const Error& cause) {
    throw failure(cause.what());
  } catch (const Json::exception&) {
    throw failure("its header is damaged");
  }
}

Checkpoint read_checkpoint(const fs::path& path) {
  Checkpoint checkpoint = blank_checkpoint(read_checkpoint_header(path));
  add_file(path, checkpoint);
  return checkpoint;
}

Checkpoint merge_checkpoints(std::span<const fs::path> paths) {
  const CheckpointHeader merged = read_checkpoint_header(paths[0]);
  std::vector<std::pair<SampleRange, const fs::path*>> parts;
  for (const fs::path& path : paths) {
    const CheckpointHeader header = read_checkpoint_header(path);
    const std::string unlike = differences(merged.fingerprint, header.fingerprint);
    if (!unlike.empty() || header.size != merged.size) {
      throw Error(fmt::format("{} is not of the same render as {}; what differs: {}", path.string(),
                              paths[0].string(), unlike));
    }
    parts.emplace_back(header.samples, &path);
  }
  std::ranges::sort(parts, {},
                    [](const auto& part) { return std::pair(part.first.first, part.first.end); });

  for (size_t i = 1; i < parts.size(); ++i) {
    const SampleRange range = parts[i].first;
    const SampleRange last = parts[i - 1].first;
    if (range.first < last.end) {
      throw Error(fmt::format(
          "{} and {} overlap: both hold samples {} to {}; give each part its own --first-sample",
          parts[i - 1].second->string(), parts[i].second->string(), range.first,
          std::min(range.end, last.end) - 1));
    }
  }

  Checkpoint checkpoint = blank_checkpoint(merged);
  for (const fs::path& path : paths) add_file(path, checkpoint);
  return checkpoint;
}

}  // namespace lancer::job
