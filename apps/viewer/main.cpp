#include <QApplication>
#include <clocale>
#include <cstdio>
#include <cstdlib>

#include <tbb/global_control.h>

#include "arguments.h"
#include "base/installation.h"
#include "base/text.h"
#include "theme.h"
#include "window.h"

namespace {

/// Qt would abort, with advice about reinstalling.
void leave_if_fatal(QtMsgType type, const QMessageLogContext& /*context*/, const QString& text) {
  if (type == QtFatalMsg) {
    std::fprintf(stderr, "lancer: error: %s\n", lancer::cli::no_display_message);
    std::_Exit(lancer::cli::exit_failed);
  }
  if (type == QtCriticalMsg || text.contains("display"))
    std::fprintf(stderr, "lancer: %s\n", qUtf8Printable(text));
}

/// An installed tree may carry its own Qt, which was built to look for these somewhere else.
void use_bundled_files() {
  const std::filesystem::path bundle = lancer::private_folder();
  if (!std::filesystem::exists(bundle / "plugins")) return;
  QApplication::setLibraryPaths({QString::fromStdString((bundle / "plugins").string())});
  setenv("FONTCONFIG_FILE", (bundle / "fonts.conf").c_str(), 0);
}

int show_window(const lancer::cli::ViewCommand& command) {
  namespace viewer = lancer::viewer;
  if (command.machine.cpu) lancer::cpu::limit_instruction_set(*command.machine.cpu);
  std::optional<tbb::global_control> limit;
  if (command.machine.threads)
    limit.emplace(tbb::global_control::max_allowed_parallelism, *command.machine.threads);

  int count = 1;  // The rest are ours, and Qt must not take any for its own.
  std::array words{command.words[0], static_cast<char*>(nullptr)};
  use_bundled_files();
  qInstallMessageHandler(leave_if_fatal);
  const QApplication application(count, words.data());
  qInstallMessageHandler(nullptr);
  std::setlocale(LC_NUMERIC, "C");  // Qt takes the user's, and Assimp would then read 1.5 as 1.
  viewer::apply_theme();

  viewer::Models models(command.load, command.options);
  viewer::Window window(models);
  window.show();
  if (!command.scene.empty()) models.file.open(command.scene);
  if (command.pixel) models.inspection.inspect_own_view(*command.pixel);
  return QApplication::exec();
}

}  // namespace

int main(int count, char** arguments) try {
  namespace cli = lancer::cli;
  const cli::Request request = cli::parse_arguments(count, arguments);
  if (const auto* command = std::get_if<cli::ViewCommand>(&request)) return show_window(*command);
  if (const auto* exit = std::get_if<cli::Exit>(&request)) return exit->code;
  return cli::exit_wrong_usage;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "lancer: error: %s\n", lancer::printable(failure.what()).c_str());
  return lancer::cli::exit_failed;
}
