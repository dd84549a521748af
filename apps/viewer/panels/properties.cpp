#include "panels/properties.h"

#include <QKeyEvent>
#include <QScrollBar>

#include "inspect/names.h"
#include "live/material_binding.h"
#include "panels/sections.h"
#include "scene/kinds.h"
#include "theme.h"

namespace lancer::viewer {

Properties::Properties(Workspace& workspace, QWidget& home) : workspace_(workspace), home_(home) {
  setWidgetResizable(true);
  setFrameStyle(QFrame::NoFrame);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  connect(&workspace, &Workspace::selection_changed, this, &Properties::rebuild);
  connect(&workspace, &Workspace::renderer_changed, this, [this] {
    if (!knows_scale_) rebuild();
  });
  connect(&workspace, &Workspace::edited, this,
          [this] { outline() == outline_ ? form_->refresh() : change_rows(); });
}

void Properties::keyPressEvent(QKeyEvent* event) {
  const bool is_enter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
  is_enter ? home_.setFocus() : QScrollArea::keyPressEvent(event);
}

Properties::Outline Properties::outline() const {
  const scene::Description& description = workspace_.description();
  const live::MaterialBinding binding = live::material_binding(description, workspace_.selection());
  // An object that stops wearing the default keeps its rows, and the field that is being used.
  const bool is_own = !binding.owner ||
                      (binding.owner == workspace_.selection().back() && binding.owner_count == 1);
  return {description.fog.kind,
          material_outline(description, workspace_.selection().size() <= 1
                                            ? description.atmosphere.medium
                                            : binding.material),
          is_own ? scene::ObjectId{} : binding.owner, is_own ? 1 : binding.owner_count};
}

void Properties::change_rows() {
  const QWidget* used = form_ == nullptr ? nullptr : form_->focusWidget();
  const QString name = used != nullptr && used->hasFocus() ? used->objectName() : QString();
  const int scrolled = verticalScrollBar()->value();
  rebuild();
  verticalScrollBar()->setValue(scrolled);
  if (auto* same = name.isEmpty() ? nullptr : form_->findChild<QWidget*>(name)) same->setFocus();
}

void Properties::rebuild() {
  if (form_ != nullptr) {
    // Losing the focus would commit what is half typed, to a scene that may have been replaced.
    for (QObject* field : form_->findChildren<QObject*>()) field->disconnect(form_);
    takeWidget()->deleteLater();
  }
  form_ = new Form([this] { workspace_.end_gesture(); });
  outline_ = outline();
  knows_scale_ = workspace_.view().has_value();
  const live::ObjectPath& path = workspace_.selection();
  const scene::ObjectId id = path.empty() ? scene::Description::root : path.back();
  const scene::Object& object = workspace_.description().objects[id];
  form_->heading(to_qt(title(
      inspect::Named{id, std::string(kind_name(workspace_.description(), id)), object.name})));
  if (path.size() <= 1) {
    if (workspace_.description().studio_up) {
      add_shot(*form_, workspace_);
      form_->heading("Surroundings");
    }
    add_surroundings(*form_, workspace_);
  } else if (const auto* light = std::get_if<Id<scene::Light>>(&object.content)) {
    add_light(*form_, workspace_, *light);
  } else {
    add_part(*form_, workspace_);
    add_placement(*form_, workspace_);
    if (!std::holds_alternative<Id<scene::Camera>>(object.content))
      add_material(*form_, workspace_);
  }
  form_->show_open_folds();
  setWidget(form_);
}

}  // namespace lancer::viewer
