#include "actions.h"

#include <QActionGroup>
#include <QMainWindow>
#include <QMenuBar>
#include <QStatusBar>

#include "help.h"
#include "overlay/light_handles.h"
#include "theme.h"

namespace lancer::viewer {
namespace {

class MenuMaker {
 public:
  MenuMaker(QMainWindow& window, Models& models)
      : window_(window), models_(models), workspace_(models.workspace) {}

  void add_file_menu(Dialogs& dialogs) {
    using From = FinalRender::From;
    QMenu* menu = window_.menuBar()->addMenu("&File");
    add(menu, "&Open…", "L", [&] { dialogs.open(); })->setShortcuts({{"L"}, QKeySequence::Open});
    QAction* reload = add(menu, "Re&load", "Ctrl+R", [&] { dialogs.reload(); });
    QAction* save = add(menu, "&Save", "Ctrl+S", [&] { dialogs.save(); });
    QAction* save_as = add(menu, "Save &As…", "Ctrl+Shift+S", [&] { dialogs.save_as(); });
    menu->addSeparator();
    QAction* own = add(menu, "&Render from the Scene's Camera…", "S",
                       [&] { dialogs.render(From::scene_camera); });
    QAction* here = add(menu, "Render from &This View…", "Shift+S",
                        [&] { dialogs.render(From::current_view); });
    QAction* cancel = add(menu, "&Cancel the Render", "Ctrl+.",
                          [&render = models_.final_render] { render.cancel(); });
    QAction* snapshot =
        add(menu, "&Export a Snapshot…", "Ctrl+E", [&] { dialogs.save_snapshot(); });
    menu->addSeparator();
    add(menu, "&Quit", "Ctrl+Q", [&window = window_] { window.close(); });
    keep_fresh([=, &models = models_] {
      const bool has_picture = models.workspace.view().has_value();
      const bool is_rendering = models.final_render.is_running();
      for (QAction* action : {reload, save, save_as, snapshot}) action->setEnabled(has_picture);
      for (QAction* action : {own, here}) action->setEnabled(has_picture && !is_rendering);
      cancel->setEnabled(is_rendering);
    });
  }

  void add_edit_menu() {
    Workspace& workspace = workspace_;
    QMenu* menu = window_.menuBar()->addMenu("&Edit");
    QAction* undo = add(menu, "&Undo", "Ctrl+Z", [&] { workspace.undo(); });
    QAction* redo = add(menu, "&Redo", "", [&] { workspace.redo(); });
    redo->setShortcuts({{"Ctrl+Shift+Z"}, {"Ctrl+Y"}});
    menu->addSeparator();
    QAction* follow = add(menu, "Light Follows the &Mouse", "M", [&] {
      workspace.set_light_follows_pointer(!workspace.light_follows_pointer());
    });
    follow->setCheckable(true);
    add(menu, "Let &Go", "Esc", [&models = models_] { let_go(models); });
    keep_fresh([=, &workspace] {
      const live::Document* document = workspace.document();
      const auto offer = [](QAction* action, const char* verb, const std::string& label) {
        action->setEnabled(!label.empty());
        action->setText(label.empty() ? verb : verb + (": " + to_qt(label)));
      };
      offer(undo, "&Undo", document == nullptr ? "" : document->undo_label());
      offer(redo, "&Redo", document == nullptr ? "" : document->redo_label());
      follow->setEnabled(chosen_handle(workspace).has_value());
      follow->setChecked(workspace.light_follows_pointer());
    });
  }

  void add_view_menu(Panes& panes, Actions& actions) {
    QMenu* menu = window_.menuBar()->addMenu("&View");
    auto* layouts = new QActionGroup(menu);
    int index = 0;
    for (const char* name : {"&Traced", "Side by Si&de", "Open&GL"}) {
      QAction* action = add(menu, name, QString::number(index + 1),
                            [&panes, index] { panes.arrange(static_cast<Panes::Layout>(index)); });
      layouts->addAction(action)->setCheckable(true);
      action->setChecked(index++ == 0);
    }
    actions.layouts = layouts->actions();
    add(menu, "Switch Between Classic and &Path Mode", "P", [&workspace = workspace_] {
      if (workspace.document() == nullptr) return;
      const bool is_path =
          mode_for(workspace.description(), workspace.options()) == scene::Mode::path;
      workspace.change_options([&](job::Options& options) {
        options.mode = is_path ? scene::Mode::classic : scene::Mode::path;
        options.shading.reset();
      });
    });
    QAction* gpu = add(menu, "Trace Paths on the GP&U", "",
                       [&workspace = workspace_] { workspace.use_gpu(!workspace.options().gpu); });
    gpu->setCheckable(true);
    keep_fresh(
        [=, &workspace = workspace_] { gpu->setChecked(workspace.options().gpu != nullptr); });
    menu->addSeparator();
    add_overlay(menu, "&Lights", "I", &Overlays::lights);
    add_overlay(menu, "&Cameras", "C", &Overlays::cameras);
    add_overlay(menu, "Camera &Rays", "R", &Overlays::camera_rays);
    add_overlay(menu, "&Normals", "N", &Overlays::normals);
    add_overlay(menu, "&Magnifier", "Z", &Overlays::magnifier);
    menu->addSeparator();
    actions.panels = menu->addMenu("P&anels");
    add(menu, "&Full Screen", "Ctrl+F", [&window = window_] {
      window.setWindowState(window.windowState() ^ Qt::WindowFullScreen);
    });
  }

  void add_camera_menu() {
    Workspace& workspace = workspace_;
    QMenu* menu = window_.menuBar()->addMenu("&Camera");
    add(menu, "&Scene's Camera", "Home", [&] {
      if (const auto own = workspace.own_view()) workspace.set_view(*own);
    });
    add(menu, "Frame &All", "F", [&] { workspace.frame_all(); });
    add(menu, "&Frame the Selection", "Shift+F", [&] {
      workspace.move_view([&](const scene::View& view) {
        return live::framing(view, workspace.selection_bounds());
      });
    });
    menu->addSeparator();
    QMenu* store = menu->addMenu("S&tore This View");
    QMenu* recall = menu->addMenu("&Recall a View");
    for (size_t slot = 0; slot < Workspace::view_slots; ++slot) {
      const QString key = QString("F%1").arg(slot + 1);
      const QString name = QString("View %1").arg(slot + 1);
      add(store, name, "Alt+" + key, [=, &workspace, &window = window_] {
        workspace.store_view(slot);
        window.statusBar()->showMessage(key + " now recalls this view", 4000);
      });
      add(recall, slot == 0 ? "View 1, at First the Scene's Camera" : name, key,
          [=, &workspace, &window = window_] {
            if (!workspace.recall_view(slot))
              window.statusBar()->showMessage(
                  "No view is stored there yet; Alt+" + key + " stores one", 4000);
          });
    }
  }

  InspectorActions add_inspector_menu() {
    Inspection& inspection = models_.inspection;
    QMenu* menu = window_.menuBar()->addMenu("&Inspector");
    const auto add_button = [&](const char* name, const char* on_button, const char* key,
                                auto work) {
      QAction* action = add(menu, name, key, work);
      action->setIconText(on_button);
      action->setToolTip(QString(name).remove('&') + " (" + key + ")");
      keep_fresh([=, &inspection] { action->setEnabled(inspection.report() != nullptr); });
      return action;
    };
    const auto move_by = [&](int step) {
      return [&inspection, step] {
        inspection.choose_sample(static_cast<int64_t>(inspection.sample()) + step);
      };
    };
    return {add_button("&Previous Sample", "‹", "Shift+Left", move_by(-1)),
            add_button("&Next Sample", "›", "Shift+Right", move_by(1)),
            add_button("&Brightest Sample", "Brightest", "B",
                       [&] {
                         inspection.choose_sample(
                             static_cast<int64_t>(inspection.report()->brightest_sample()));
                       }),
            add_button("One Bounce &Fewer", "‹", "Backspace", [&] { inspection.step(-1); }),
            add_button("One Bounce &More", "›", "Space", [&] { inspection.step(1); }),
            add_button("Look from the &Side", "Look from the side", "V",
                       [&] { inspection.look_from_the_side(); })};
  }

  void add_help_menu() {
    add(window_.menuBar()->addMenu("&Help"), "&Mouse and Keys", "H",
        [&window = window_] { show_help(window); });
  }

 private:
  /// One thing at a time: the light that follows, then the selection, then the rays.
  static void let_go(Models& models) {
    Workspace& workspace = models.workspace;
    if (workspace.light_follows_pointer()) {
      workspace.set_light_follows_pointer(false);
    } else if (!workspace.selection().empty()) {
      workspace.select({});
    } else {
      models.inspection.clear();
    }
  }

  QAction* add(QMenu* menu, const QString& name, const QString& key,
               const std::function<void()>& work) {
    QAction* action = menu->addAction(name);
    action->setShortcut(key);
    QObject::connect(action, &QAction::triggered, &window_, work);
    return action;
  }

  void add_overlay(QMenu* menu, const char* name, const char* key, bool Overlays::* which) {
    QAction* action = add(menu, name, key, [which, &workspace = workspace_] {
      workspace.set_overlay(which, !(workspace.overlays().*which));
    });
    action->setCheckable(true);
    keep_fresh([=, &workspace = workspace_] { action->setChecked(workspace.overlays().*which); });
  }

  void keep_fresh(const std::function<void()>& refresh) {
    for (const auto signal :
         {&Workspace::edited, &Workspace::overlays_changed, &Workspace::renderer_changed})
      QObject::connect(&workspace_, signal, &window_, refresh);
    QObject::connect(&models_.inspection, &Inspection::changed, &window_, refresh);
    QObject::connect(&models_.final_render, &FinalRender::progressed, &window_, refresh);
    QObject::connect(&models_.final_render, &FinalRender::ended, &window_, refresh);
    refresh();
  }

  QMainWindow& window_;
  Models& models_;
  Workspace& workspace_;
};

}  // namespace

Actions add_menus(QMainWindow& window, Models& models, Panes& panes, Dialogs& dialogs) {
  MenuMaker maker(window, models);
  Actions actions{};
  maker.add_file_menu(dialogs);
  maker.add_edit_menu();
  maker.add_view_menu(panes, actions);
  maker.add_camera_menu();
  actions.inspector = maker.add_inspector_menu();
  actions.animation = window.menuBar()->addMenu("&Animation");
  maker.add_help_menu();
  return actions;
}

}  // namespace lancer::viewer
