#include "dialogs.h"

#include <QAbstractButton>
#include <QFileDialog>
#include <QMessageBox>
#include <QStatusBar>

#include "base/text.h"
#include "theme.h"

namespace lancer::viewer {
namespace {

constexpr const char* image_filter =
    "Images (*.png *.jpg *.jpeg *.tif *.tiff *.exr);;All files (*)";

}  // namespace

void Dialogs::open() {
  const QString name = QFileDialog::getOpenFileName(
      &window_, "Open", to_qt(models_.file.path().parent_path().string()),
      "Scenes and models (*.scn *.pbrt *.scad *.csg *.glb *.gltf *.obj *.ply *.stl *.3mf *.3ds "
      "*.ase);;All files (*)");
  if (!name.isEmpty()) open(name.toStdString());
}

void Dialogs::open(const std::filesystem::path& path) {
  if (may_discard_edits()) models_.file.open(path);
}

void Dialogs::reload() {
  if (may_discard_edits()) models_.file.reload();
}

bool Dialogs::save_as() {
  return ask_and_write("Save As", "Scenes (*.scn)", ".scn", [&](const std::filesystem::path& path) {
    models_.file.save_as(path);
    window_.statusBar()->showMessage("Saved " + to_qt(printable(path.string())), 8000);
  });
}

void Dialogs::render(FinalRender::From from) {
  ask_and_write("Render To", image_filter,
                from == FinalRender::From::scene_camera ? ".png" : "-view.png",
                [&](const std::filesystem::path& path) { models_.final_render.start(from, path); });
}

void Dialogs::save_snapshot() {
  const Image image = panes_.snapshot();
  ask_and_write(
      "Save a Snapshot", image_filter, "-snapshot.png", [&](const std::filesystem::path& path) {
        require_writable_image(path, models_.workspace.description().files);
        write_image(path, image);
        window_.statusBar()->showMessage("Wrote " + to_qt(printable(path.string())), 8000);
      });
}

bool Dialogs::ask_and_write(const QString& title, const QString& filter, const std::string& ending,
                            const std::function<void(const std::filesystem::path&)>& write) {
  const std::filesystem::path suggestion =
      std::filesystem::absolute(models_.file.path()).replace_extension().concat(ending);
  QFileDialog dialog(&window_, title, to_qt(suggestion.parent_path().string()), filter);
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix(to_qt(suggestion.extension().string()));
  dialog.selectFile(to_qt(suggestion.filename().string()));
  if (dialog.exec() != QDialog::Accepted) return false;
  try {
    write(dialog.selectedFiles().front().toStdString());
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
  box.button(QMessageBox::Save)->setText("Save As…");
  box.button(QMessageBox::Discard)->setText("Discard Them");
  const int answer = box.exec();
  return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save_as());
}

bool Dialogs::may_close() {
  const bool keeps_rendering =
      models_.final_render.is_running() &&
      QMessageBox::question(&window_, "Lancer", "A render is not finished. Close without it?") !=
          QMessageBox::Yes;
  return !keeps_rendering && may_discard_edits();
}

}  // namespace lancer::viewer
