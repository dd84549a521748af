#include "render/caustics/photon_index.h"

#include "compile/bvh/builder.h"
#include "render/caustics/crowding.h"

namespace lancer::render {

class PhotonIndex::Radii {
 public:
  Radii(const kernel::Camera& camera, const Stage& stage, uint32_t pass)
      : shrink(shrink_after(pass)),
        late_shrink_(shrink_after(pass / 32)),
        camera_(camera),
        stage_(stage) {}

  double pixel_at(const Landing& landing) const {
    return camera_.pixel_size *
           (camera_.is_orthographic ? 1 : length(landing.photon.position - camera_.position));
  }

  /// Wide enough to overlap its neighbours, as they left the light and as they landed, but never a
  /// large part of the view; and at least a pixel.
  double of(const Landing& landing, double cluster_width) const {
    const Vec3 position = landing.photon.position;
    const double pixel = pixel_at(landing);
    const double view = camera_.is_orthographic ? 2 * camera_.center.y * pixel
                                                : length(position - camera_.position);
    const double widest = 0.04 * std::max({view, stage_.scale, length(position - stage_.center)});
    return std::max(pixel, std::min(std::max(2 * landing.beam_width, 0.6 * cluster_width), widest));
  }

  /// The photons of a light that has a size land unevenly, but its caustic has no sharp edge to
  /// keep. So within its penumbra they are wider, and shrink later.
  double on_surface(const Landing& landing, double cluster_width) const {
    const double first = of(landing, cluster_width);
    const double soft = std::min({0.3 * landing.penumbra, 1.4 * first, of(landing, infinity)});
    return std::max(shrink * first, late_shrink_ * soft);
  }

  const double shrink;

 private:
  /// The area of a photon falls as the cube root of the pass, which lets bias and noise both
  /// vanish.
  static double shrink_after(uint32_t passes) { return std::pow(passes + 1.0, -1.0 / 6); }

  double late_shrink_;
  const kernel::Camera& camera_;
  const Stage& stage_;
};

PhotonIndex::PhotonIndex(const Setup& setup, const Stage& stage, std::vector<Landing> landings,
                         uint32_t pass) {
  std::erase_if(landings, [&](const Landing& landing) {
    return stage.is_on_horizon(landing.photon.position);
  });
  const auto in_media = std::ranges::stable_partition(landings, &Landing::is_on_surface);
  const Radii radii(setup.scene().camera, stage, pass);
  const uint64_t key = hash(~setup.path.seed, pass);
  add_surface_photons({landings.begin(), in_media.begin()}, radii, key);
  add_volume_photons(in_media, radii, key);
}

void PhotonIndex::fill(kernel::PhotonMap& map) const {
  map.photons = photons_;
  map.volume_photons = volume_photons_;
  map.nodes = nodes_;
  map.tree = tree_;
  map.coarse_tree = coarse_tree_;
  map.volume_tree = volume_tree_;
  map.coarse_volume_tree = coarse_volume_tree_;
}

void PhotonIndex::add_surface_photons(std::span<const Landing> landings, const Radii& radii,
                                      uint64_t key) {
  std::vector<Vec3> positions(landings.size());
  std::ranges::transform(landings, positions.begin(),
                         [](const Landing& landing) { return landing.photon.position; });
  const std::vector<double> widths = cluster_widths(positions);
  photons_.resize(landings.size());
  for (size_t i = 0; i < landings.size(); ++i) {
    photons_[i] = landings[i].photon;
    photons_[i].radius = static_cast<float>(radii.on_surface(landings[i], widths[i]));
  }
  tree_ = index(photons_, 0);

  // Fewer and wider, and with a third of the overlap, since a path that blurs them averages many.
  double next = uniform_point(key).y;
  for (size_t i = 0; i < landings.size(); ++i) {
    const double fine = radii.of(landings[i], widths[i]);
    const double coarse = std::min(2 * fine, radii.of(landings[i], infinity));
    const double chance = square(fine / coarse) / 3;
    next -= chance;
    if (next >= 0) continue;
    next += 1;
    kernel::Photon photon = photons_[i];
    photon.flux = (1 / chance) * photon.flux;
    photon.radius = static_cast<float>(radii.shrink * coarse);
    photons_.push_back(photon);
  }
  coarse_tree_ = index(photons_, landings.size());
}

/// A ray gathers from the whole depth of a medium, so there the gaps between photons show less, and
/// width costs more.
void PhotonIndex::add_volume_photons(std::span<const Landing> landings, const Radii& radii,
                                     uint64_t key) {
  constexpr double coarse_count = 48;
  double total = 0;
  for (const Landing& landing : landings) {
    const double radius = std::min(radii.of(landing, 0), 0.25 * radii.of(landing, infinity));
    volume_photons_.push_back(landing.photon);
    volume_photons_.back().radius =
        static_cast<float>(radii.shrink * std::max(radius, radii.pixel_at(landing)));
    total += average(landing.photon.flux);
  }
  volume_tree_ = index(volume_photons_, 0);

  // Resampled by their flux. More are kept as they shrink.
  const double step = total * square(radii.shrink) / coarse_count;
  double next = step * uniform_point(key).x;
  for (const Landing& landing : landings) {
    const double flux = average(landing.photon.flux);
    const double copies = std::ceil((flux - next) / step);
    next += copies * step - flux;
    if (!(copies > 0)) continue;
    kernel::Photon& kept = volume_photons_.emplace_back(landing.photon);
    kept.flux = copies * step / flux * kept.flux;
    kept.radius = static_cast<float>(0.4 * radii.shrink * radii.of(landing, infinity));
  }
  coarse_volume_tree_ = index(volume_photons_, landings.size());
}

kernel::Bvh PhotonIndex::index(std::span<const kernel::Photon> photons, size_t first) {
  std::vector<compile::BvhItem> boxes;
  for (auto i = static_cast<uint32_t>(first); i < photons.size(); ++i)
    boxes.push_back({grow(merge({}, photons[i].position), photons[i].radius), i});
  return build_bvh(boxes, nodes_);
}

}  // namespace lancer::render
