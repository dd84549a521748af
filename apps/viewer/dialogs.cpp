#include "dialogs.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QStatusBar>

#include "base/text.h"
#include "theme.h"

namespace lancer::viewer {
namespace {

constexpr const char* image_filter =
    "Images (*.png *.jpg *.jpeg *.tif *.tiff *.exr);;All files (*)";

QString path_label(const std::filesystem::path& path) { return to_qt(printable(path.string())); }

}  // namespace

void Dialogs::open() {
  const QString name = QFileDialog::getOpenFileName(
      &window_, "Open", to_qt(models_.file.path().parent_path().string()),
      "Scenes and models (*.scn *.pbrt *.xml *.scad *.csg *.step *.stp *.iges *.igs *.glb "
      "*.gltf *.obj *.ply *.stl *.3mf *.3ds *.ase);;All files (*)");
  if (!name.isEmpty()) open(name.toStdString());
}

void Dialogs::open(const std::filesystem::path& path) {
  if (may_discard_edits()) models_.file.open(path);
}

void Dialogs::reload() { models_.file.reload(); }

bool Dialogs::save() {
  const std::filesystem::path path = models_.file.path();
  return is_scn_file(path) ? save_to(path) : save_as();
}

bool Dialogs::save_as(const std::string& ending) {
  const auto path = ask_for_output("Save As", "Scenes (*.scn)", ending);
  return path && save_to(*path);
}

bool Dialogs::save_to(const std::filesystem::path& path) {
  panes_.setFocus();  // A number that has been typed but not entered is an edit too.
  return models_.workspace.document()->is_outdated_by(path) ? resolve_conflict(path)
                                                            : write_scene(path);
}

bool Dialogs::resolve_conflict(const std::filesystem::path& path) {
  std::error_code ignored;
  const bool is_open = std::filesystem::equivalent(path, models_.file.path(), ignored);
  QMessageBox box(QMessageBox::Warning, "Lancer",
                  path_label(path.filename()) + " has been changed by another program.",
                  QMessageBox::Save | QMessageBox::Apply | QMessageBox::Cancel, &window_);
  box.setTextFormat(Qt::PlainText);
  box.setInformativeText(QString("Those changes are not in the scene that is shown here. ") +
                         (is_open ? "Reloading can be undone, and replacing" : "Replacing") +
                         " the file keeps a backup of it.");
  box.button(QMessageBox::Save)->setText("Save a Copy…");
  box.button(QMessageBox::Apply)->setText("Replace");
  if (is_open) box.addButton(QMessageBox::Reset)->setText("Reload");
  box.setDefaultButton(QMessageBox::Save);
  const int answer = box.exec();
  if (answer == QMessageBox::Reset) reload();
  if (answer == QMessageBox::Save) return save_as("-copy.scn");
  return answer == QMessageBox::Apply && write_scene(path);
}

bool Dialogs::write_scene(const std::filesystem::path& path) {
  return try_writing([&] {
    const auto backup = models_.file.save_as(path);
    window_.statusBar()->showMessage(
        "Saved " + path_label(path) +
            (backup ? "; what it held is in " + path_label(backup->filename()) : ""),
        8000);
  });
}

void Dialogs::render(FinalRender::From from) {
  const auto path = ask_for_output("Render To", image_filter,
                                   from == FinalRender::From::scene_camera ? ".png" : "-view.png");
  if (path) try_writing([&] { models_.final_render.start(from, *path); });
}

void Dialogs::save_snapshot() {
  const Image image = panes_.snapshot();
  const auto path = ask_for_output("Export a Snapshot", image_filter, "-snapshot.png");
  if (!path) return;
  try_writing([&] {
    require_writable_image(*path, models_.workspace.description().files);
    write_image(*path, image);
    window_.statusBar()->showMessage("Wrote " + path_label(*path), 8000);
  });
}

std::optional<std::filesystem::path> Dialogs::ask_for_output(const QString& title,
                                                             const QString& filter,
                                                             const std::string& ending) {
  const std::filesystem::path suggestion =
      std::filesystem::absolute(models_.file.path()).replace_extension().concat(ending);
  QFileDialog dialog(&window_, title, to_qt(suggestion.parent_path().string()), filter);
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix(to_qt(suggestion.extension().string()));
  dialog.selectFile(to_qt(suggestion.filename().string()));
  if (dialog.exec() != QDialog::Accepted) return std::nullopt;
  return dialog.selectedFiles().front().toStdString();
}

bool Dialogs::try_writing(const std::function<void()>& write) {
  try {
    write();
    return true;
  } catch (const std::exception& failure) {
    banner_.show_error("Nothing was written.", to_qt(printable(failure.what())));
    return false;
  }
}

bool Dialogs::may_discard_edits() {
  const live::Document* document = models_.workspace.document();
  if (document == nullptr || !document->has_unsaved_edits()) return true;
  QMessageBox box(QMessageBox::NoIcon, "Lancer", "The scene has unsaved edits.",
                  QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &window_);
  if (!is_scn_file(models_.file.path())) box.button(QMessageBox::Save)->setText("Save As…");
  box.button(QMessageBox::Discard)->setText("Discard Them");
  const int answer = box.exec();
  return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

bool Dialogs::may_close() {
  const bool keeps_rendering =
      models_.final_render.is_running() &&
      QMessageBox::question(&window_, "Lancer", "A render is not finished. Close without it?") !=
          QMessageBox::Yes;
  return !keeps_rendering && may_discard_edits();
}

}  // namespace lancer::viewer
