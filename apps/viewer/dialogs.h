#pragma once

#include <QMainWindow>

#include "view/banner.h"
#include "view/panes.h"

namespace lancer::viewer {

/// The commands that ask something first.
class Dialogs {
 public:
  Dialogs(QMainWindow& window, Models& models, Panes& panes, Banner& banner)
      : window_(window), models_(models), panes_(panes), banner_(banner) {}

  void open();
  void open(const std::filesystem::path& path);
  void reload();
  /// Returns whether the scene was saved.
  bool save_as();
  void render(FinalRender::From from);
  void save_snapshot();

  /// Offers to save any edits, and asks before giving up a render.
  bool may_close();

 private:
  bool may_discard_edits();
  /// Suggests the scene's name with this ending. Returns whether `write` was called and succeeded.
  bool ask_and_write(const QString& title, const QString& filter, const std::string& ending,
                     const std::function<void(const std::filesystem::path&)>& write);

  QMainWindow& window_;
  Models& models_;
  Panes& panes_;
  Banner& banner_;
};

}  // namespace lancer::viewer
