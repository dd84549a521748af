#include "preview/preview.h"

#include <future>

#include "model/relay.h"
#include "preview/rasteriser.h"
#include "theme.h"

namespace lancer::viewer {
namespace {

/// OpenGL's lights are classic mode's, whichever the traced view is in.
std::shared_ptr<const job::Renderer> in_classic_mode(const live::Picture& picture,
                                                     const render::CompiledScene& earlier) {
  const render::Setup& setup = picture.renderer->setup();
  if (setup.mode == scene::Mode::classic) return picture.renderer;
  job::Options options = picture.request->options;
  options.mode = scene::Mode::classic;
  return std::make_shared<job::Renderer>(picture.request->version.description, options,
                                         picture.renderer->staged().without_appearance(), earlier);
}

}  // namespace

Preview::Preview(Workspace& workspace)
    : workspace_(workspace), painter_([this](const std::string& message) {
        relay(this, [this, text = to_qt(message)] {
          trouble_ = text;
          picture_ = {};
          Q_EMIT picture_changed();
        });
      }) {
  connect(&workspace, &Workspace::renderer_changed, this, &Preview::draw);
}

Preview::~Preview() {
  std::promise<void> released;
  painter_.post([&](const std::stop_token& /*outdated*/) {
    rasteriser_.reset();
    released.set_value();
  });
  released.get_future().wait();
}

void Preview::change_settings(const std::function<void(PreviewSettings&)>& change) {
  change(settings_);
  draw();
}

void Preview::set_wanted(bool is_wanted) {
  if (std::exchange(is_wanted_, is_wanted) != is_wanted) draw();
}

void Preview::draw() {
  const live::Picture& traced = workspace_.picture();
  if (!is_wanted_ || !traced.renderer) return;
  if (!surface_.isValid()) {
    surface_.setFormat(Rasteriser::format());
    surface_.create();
  }
  painter_.post([this, blank = live::Picture{traced.request, traced.renderer}, settings = settings_,
                 number = ++asked_](const std::stop_token& outdated) {
    if (!rasteriser_) rasteriser_ = std::make_unique<Rasteriser>(surface_);
    live::Picture picture{blank.request, in_classic_mode(blank, last_drawn_)};
    last_drawn_ = picture.renderer->setup().compiled;
    if (!rasteriser_->draw(picture, settings, outdated)) return;
    relay(this, [this, picture, number] {
      picture_ = picture;
      drawn_ = number;
      trouble_.clear();
      Q_EMIT picture_changed();
    });
  });
}

}  // namespace lancer::viewer
