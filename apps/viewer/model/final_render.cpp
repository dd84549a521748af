#include "model/final_render.h"

#include "base/text.h"
#include "job/file_render.h"
#include "model/relay.h"
#include "post/empty_image.h"
#include "theme.h"

namespace lancer::viewer {

FinalRender::FinalRender(Workspace& workspace)
    : workspace_(workspace), renderer_([this](const std::string& message) {
        relay(this, [this, text = to_qt(message)] {
          end({});
          Q_EMIT failed(text);
        });
      }) {}

void FinalRender::start(From from, const std::filesystem::path& output) {
  job::Options options = workspace_.options();
  require_writable_image(output, workspace_.description().files, options.alpha());
  if (from == From::current_view)
    options.roaming_view = workspace_.picture().renderer->setup().view;
  is_running_ = true;
  Q_EMIT progressed(0);
  renderer_.post([this, description = workspace_.description(), options,
                  output](const std::stop_token& cancelled) {
    const auto tell = [&](const auto& news) {
      relay(this, [=] {
        if (!cancelled.stop_requested()) news();
      });
    };
    const job::Renderer renderer(description, options);
    double told = 0;
    const job::Rendering rendering =
        job::render_to_file(renderer, output, [&](double fraction_done) {
          if (fraction_done >= told + 0.005) {
            told = fraction_done;
            tell([this, fraction_done] { Q_EMIT progressed(fraction_done); });
          }
          return !cancelled.stop_requested();
        });
    if (!rendering.is_complete) return;
    std::string news = "Wrote " + printable(output.string());
    if (const auto cause = post::diagnose_empty_image(renderer.setup(), rendering.image))
      news += ", but " + *cause;
    tell([this, news] { end(to_qt(news)); });
  });
}

void FinalRender::cancel() {
  renderer_.cancel();
  if (is_running_) end("The render was cancelled");
}

void FinalRender::end(const QString& news) {
  is_running_ = false;
  Q_EMIT ended(news);
}

}  // namespace lancer::viewer
