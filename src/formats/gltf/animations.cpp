#include "formats/gltf/animations.h"

#include <set>
#include <span>

#include "base/limits.h"
#include "formats/gltf/accessor.h"

namespace lancer::gltf {
namespace {

using scene::Channel;
using scene::Interpolation;
using Property = Channel::Property;
using Target = std::pair<uint32_t, Property>;

/// Empty for one that only an extension knows.
std::optional<Target> target_of(const File& file, Json channel) {
  static const std::map<std::string_view, Property> properties{
      {"translation", Property::translation},
      {"rotation", Property::rotation},
      {"scale", Property::scale},
      {"weights", Property::weights}};
  const Json target = channel["target"];
  const auto found = properties.find(target["path"].text());
  if (!target["node"] || found == properties.end()) return std::nullopt;
  return Target{target["node"].index_under(file["nodes"].size()), found->second};
}

std::vector<float> numbers_of(const Accessor& accessor) {
  std::vector<float> numbers;
  for (size_t i = 0; i < accessor.bounded().size(); ++i) {
    const std::array element = accessor.get<4>(i);
    for (const double number : std::span(element).first(accessor.width())) {
      if (!(std::abs(number) <= limits::magnitude))
        accessor.entry().fail("has a number that is infinite, huge or not a number");
      numbers.push_back(static_cast<float>(number));
    }
  }
  return numbers;
}

Channel read_channel(const File& file, Buffers& buffers, Json sampler, Target target) {
  Channel channel{.node = target.first, .property = target.second};
  const std::string_view interpolation = sampler["interpolation"].text_or("LINEAR");
  if (interpolation == "STEP") channel.interpolation = Interpolation::step;
  if (interpolation == "CUBICSPLINE") channel.interpolation = Interpolation::cubic_spline;

  channel.times = numbers_of({sampler["input"].in(file["accessors"]), 1, 1, buffers});
  if (channel.times.empty() || !std::ranges::is_sorted(channel.times))
    sampler["input"].fail("must be times that rise");
  const bool is_weights = channel.property == Property::weights;
  const size_t width = channel.property == Property::rotation ? 4 : 3;
  Accessor values(sampler["output"].in(file["accessors"]), is_weights ? 1 : width,
                  is_weights ? 1 : width, buffers);
  if (is_weights || channel.property == Property::rotation) values.normalize();
  channel.values = numbers_of(values);
  const size_t each = channel.times.size() * (interpolation == "CUBICSPLINE" ? 3 : 1);
  if (values.size() == 0 || (is_weights ? values.size() % each != 0 : values.size() != each))
    sampler["output"].fail("does not have a value for each of its times");
  return channel;
}

}  // namespace

std::vector<Channel> read_channels(const File& file, Buffers& buffers,
                                   std::optional<size_t> chosen) {
  std::vector<Channel> channels;
  std::set<Target> taken;
  const std::vector<Json> animations = file["animations"].items();
  for (size_t i = 0; i < animations.size(); ++i) {
    if (chosen.value_or(i) != i) continue;
    std::map<Target, Json> samplers;
    for (const Json channel : animations[i]["channels"].items()) {
      if (const std::optional<Target> target = target_of(file, channel))
        samplers[*target] = channel["sampler"].in(animations[i]["samplers"]);
    }
    if (std::ranges::any_of(samplers,
                            [&](const auto& entry) { return taken.contains(entry.first); }))
      continue;
    for (const auto& [target, sampler] : samplers) {
      taken.insert(target);
      try {
        channels.push_back(read_channel(file, buffers, sampler, target));
      } catch (const Fault& fault) {
        file.report(fault, ", so its channel is not played");
      }
    }
  }
  return channels;
}

std::vector<scene::Joint> read_skin(const File& file, Buffers& buffers, Json skin) {
  std::vector<scene::Joint> joints;
  for (const Json node : skin["joints"].items())
    joints.push_back({node.index_under(file["nodes"].size())});
  const Json index = skin["inverseBindMatrices"];
  if (!index) return joints;
  const Accessor matrices(index.in(file["accessors"]), 16, 16, buffers);
  if (matrices.size() < joints.size()) index.fail("has fewer matrices than the skin has joints");
  for (size_t i = 0; i < joints.size(); ++i)
    joints[i].inverse_bind = affine_of(matrices.get<16>(i));
  return joints;
}

}  // namespace lancer::gltf
