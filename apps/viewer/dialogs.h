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
  /// These two return whether the scene was saved. Only a .scn can be saved in place.
  bool save();
  bool save_as(const std::string& ending = ".scn");
  void render(FinalRender::From from);
  void save_snapshot();

  /// Offers to save any edits, and asks before giving up a render.
  bool may_close();

 private:
  bool may_discard_edits();
  bool save_to(const std::filesystem::path& path);
  bool resolve_conflict(const std::filesystem::path& path);
  bool write_scene(const std::filesystem::path& path);
  /// Suggests the scene's name with this ending.
  std::optional<std::filesystem::path> ask_for_output(const QString& title, const QString& filter,
                                                      const std::string& ending);
  /// Shows a failure. Returns whether there was none.
  bool try_writing(const std::function<void()>& write);

  QMainWindow& window_;
  Models& models_;
  Panes& panes_;
  Banner& banner_;
};

}  // namespace lancer::viewer
