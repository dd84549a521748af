#include "model/inspection.h"

#include <utility>

#include "base/limits.h"
#include "live/navigation.h"
#include "model/relay.h"
#include "scene/animation.h"
#include "theme.h"

namespace lancer::viewer {
namespace {

constexpr int every_bounce = std::numeric_limits<int>::max();

}  // namespace

Inspection::Inspection(Workspace& workspace)
    : workspace_(workspace), recorder_([this](const std::string& message) {
        relay(this, [this, text = to_qt(message)] {
          clear();
          Q_EMIT failed(text);
        });
      }) {
  connect(&workspace, &Workspace::scene_replaced, this, [this] {
    if (revision_ > 0 && !workspace_.view()) clear();
  });
  connect(&workspace, &Workspace::renderer_changed, this, [this] {
    if (workspace_.picture().request->revision != revision_) record(report_ == nullptr);
  });
}

void Inspection::inspect_picture(int x, int y) {
  const live::Picture& picture = workspace_.picture();
  if (!picture.renderer) return;
  const render::Setup& setup = picture.renderer->setup();
  std::optional<uint32_t> samples;
  if (picture.sample_counts)
    samples = (*picture.sample_counts)[int64_t{y} * setup.size().width + x];
  target_ = {{x, y, samples}, setup.view};
  record(true);
}

void Inspection::inspect_own_view(const inspect::PixelQuery& pixel) {
  target_ = {pixel};
  record(true);
}

void Inspection::clear() {
  recorder_.cancel();
  target_.reset();
  report_.reset();
  is_recording_ = false;
  Q_EMIT tree_changed();
  Q_EMIT changed();
}

void Inspection::record(bool is_new_pixel) {
  const live::Picture& picture = workspace_.picture();
  if (!target_ || !picture.renderer) return;
  revision_ = picture.request->revision;
  is_recording_ = true;
  recorder_.post([this, target = *target_, request = picture.request, similar = picture.renderer,
                  is_new_pixel](const std::stop_token& outdated) {
    const auto& [file, description] = request->version;
    job::Options options = request->options;
    options.roaming_view = target.view;
    const job::Renderer renderer(description, options, similar->staged());
    // Recording a path may need photons, which would slow a drag down.
    const bool waits = !is_new_pixel && renderer.setup().mode == scene::Mode::path;
    if (waits && !live::wait_unless(outdated, std::chrono::milliseconds(200))) return;
    inspect::PixelQuery query = target.pixel;
    query.wants_all =
        options.samples && std::cmp_less_equal(*options.samples, limits::inspected_samples);
    const auto report = std::make_shared<const inspect::Report>(
        record_pixel(renderer.setup(), posed(description, options.frame), file->source, query,
                     [&](double /*share*/) { return !outdated.stop_requested(); }));
    if (waits && outdated.stop_requested()) return;
    relay(this, [=, this] {
      if (!outdated.stop_requested()) receive(report, is_new_pixel);
    });
  });
  Q_EMIT changed();
}

void Inspection::receive(std::shared_ptr<const inspect::Report> report, bool is_new_pixel) {
  const bool keeps_place = !is_new_pixel && report_ && sample_ < report->samples.size();
  report_ = std::move(report);
  is_recording_ = false;
  const std::optional<inspect::HitRecord>& first_hit = report_->rays[report_->samples[0]].hit;
  escape_length_ =
      first_hit ? 0.6 * first_hit->distance : 1.5 * live::pivot_distance(report_->view);
  const int limit = keeps_place ? bounce_limit_ : every_bounce;
  choose_sample(keeps_place ? static_cast<int64_t>(sample_) : 0);
  bounce_limit_ = limit;
  Q_EMIT changed();
}

void Inspection::choose_sample(int64_t sample) {
  if (!report_) return;
  sample_ = std::clamp<int64_t>(sample, 0, std::ssize(report_->samples) - 1);
  bounce_limit_ = every_bounce;
  current_ray_ = report_->samples[sample_];
  Q_EMIT tree_changed();
  Q_EMIT changed();
}

std::vector<kernel::RayId> Inspection::shown_rays() const {
  if (!report_) return {};
  std::vector<kernel::RayId> ids = report_->rays_of(sample_);
  std::erase_if(ids, [&](kernel::RayId id) { return report_->rays[id].bounce > bounce_limit_; });
  return ids;
}

int Inspection::deepest_bounce() const {
  return report_ ? report_->rays[report_->rays_of(sample_).back()].bounce : 0;
}

void Inspection::step(int by) {
  if (!report_) return;
  const int count = deepest_bounce() + 1;
  bounce_limit_ = (last_bounce() + by + count) % count;
  const std::vector<kernel::RayId> ids = shown_rays();
  current_ray_ = *std::ranges::find_if(
      ids, [&](kernel::RayId id) { return report_->rays[id].bounce == bounce_limit_; });
  Q_EMIT changed();
}

void Inspection::choose_ray(kernel::RayId ray) {
  current_ray_ = ray;
  bounce_limit_ = std::max(bounce_limit_, report_->rays[ray].bounce);
  Q_EMIT changed();
}

void Inspection::look_from_the_side() {
  if (!report_) return;
  const inspect::RayRecord& first = report_->rays[report_->samples[sample_]];
  const Vec3 center = first.end().value_or(first.ray.at(escape_length_ / 2));
  Bounds all = merge(grow(merge({}, center), 0.15 * escape_length_),
                     center - 0.5 * escape_length_ * first.ray.direction);
  for (const kernel::RayId id : report_->rays_of(sample_)) {
    const inspect::RayRecord& ray = report_->rays[id];
    const Vec3 end = ray.end().value_or(ray.ray.at(0.2 * escape_length_));
    // A bounce to the horizon would leave all the others a speck.
    if (length(end - center) < 1.5 * escape_length_) all = merge(all, end);
  }
  workspace_.move_view([&](scene::View view) {
    view.world_from_camera = report_->view.world_from_camera;
    view.camera.aperture = 0;
    return live::framing(live::orbited(view, radians(60), radians(8)), all);
  });
}

}  // namespace lancer::viewer
