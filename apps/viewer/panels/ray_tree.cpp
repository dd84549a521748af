#include "panels/ray_tree.h"

#include <QHeaderView>
#include <ranges>

#include "inspect/words.h"
#include "theme.h"

namespace lancer::viewer {
namespace {

constexpr int ray_role = Qt::UserRole;

QColor color_of(const inspect::TermRecord& term) {
  if (term.kind == kernel::Term::caustic) return colors::photon;
  if (term.shadow_rays.empty()) return colors::quiet_text;
  return is_black(term.value) ? colors::blocked : colors::lit;
}

QString brief(Rgb color) {
  const auto number = [](float x) { return QString::number(x, x < 100 ? 'f' : 'g', 3); };
  return number(color.r) + "  " + number(color.g) + "  " + number(color.b);
}

}  // namespace

RayTree::RayTree(Inspection& inspection, const Workspace& workspace)
    : inspection_(inspection), workspace_(workspace) {
  setObjectName("rays");
  setHeaderLabels({"Rays", "Adds to the sample"});
  setIndentation(12);
  setTextElideMode(Qt::ElideMiddle);
  header()->setStretchLastSection(false);
  header()->setSectionResizeMode(0, QHeaderView::Stretch);
  header()->resizeSection(1, fontMetrics().horizontalAdvance("0.000  0.000  0.000") + 36);
  connect(&inspection, &Inspection::tree_changed, this, &RayTree::rebuild);
  connect(&inspection, &Inspection::changed, this, &RayTree::follow_inspection);
  connect(this, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* item) {
    if (item != nullptr) inspection_.choose_ray(item->data(0, ray_role).toUInt());
  });
}

/// A ray's details are folded under it. The rays that follow from it come below, and are only
/// indented at a fork, so that a long path stays readable.
void RayTree::rebuild() {
  const QSignalBlocker quiet(this);
  clear();
  rows_.clear();
  const inspect::Report* report = inspection_.report();
  if (report == nullptr) return;
  std::vector pending{std::pair(report->samples[inspection_.sample()], 0)};
  while (!pending.empty()) {
    const auto [id, forks] = pending.back();
    pending.pop_back();
    const inspect::RayRecord& ray = report->rays[id];
    const QString label = QString("%1%2  %3")
                              .arg(QString(2 * std::min(forks, 8), ' '))
                              .arg(ray.bounce + 1)
                              .arg(to_qt(headline(ray)));
    QTreeWidgetItem* row = rows_[id] = add_row(invisibleRootItem(), id, label);
    row->setIcon(0, swatch(colors::of(ray.kind)));
    row->setFirstColumnSpanned(true);
    add_details(row, id);
    for (const kernel::RayId child : ray.children | std::views::reverse)
      pending.emplace_back(child, forks + (ray.children.size() > 1 ? 1 : 0));
  }
}

void RayTree::add_details(QTreeWidgetItem* parent, kernel::RayId id) {
  const inspect::RayRecord& ray = inspection_.report()->rays[id];
  const auto add_note = [&](const std::string& text, QColor color) {
    QTreeWidgetItem* row = add_row(parent, id, to_qt(text));
    row->setFirstColumnSpanned(true);
    row->setForeground(0, color);
  };
  for (const auto& [label, value] : facts(ray))
    add_note(std::string(label).append(":  ").append(value), colors::quiet_text);
  for (const inspect::TermRecord& term : ray.terms) {
    show_color(add_row(parent, id, to_qt("+ " + headline(term))), term.value);
    if (const std::string more = remark(term); !more.empty())
      add_note("    " + more, color_of(term));
  }
  for (const kernel::RayId child : ray.children) {
    const inspect::RayRecord& next = inspection_.report()->rays[child];
    show_color(add_row(parent, id, "+ The " + to_qt(inspect::name_of(next.kind)) + " ray"),
               next.total);
  }
  show_color(add_row(parent, id, "= In all"), ray.total);
  for (const kernel::Ending ending : ray.endings)
    add_note("Ends: " + std::string(inspect::explanation(ending)), colors::quiet_text);
}

QTreeWidgetItem* RayTree::add_row(QTreeWidgetItem* parent, kernel::RayId id, const QString& label) {
  auto* row = new QTreeWidgetItem(parent, {label});
  row->setData(0, ray_role, id);
  row->setToolTip(0, "<nobr>" + label.toHtmlEscaped() + "</nobr>");
  return row;
}

void RayTree::show_color(QTreeWidgetItem* row, Rgb color) const {
  row->setText(1, brief(color));
  row->setIcon(1, swatch(on_screen(color, workspace_.view_transform(workspace_.picture()))));
}

void RayTree::follow_inspection() {
  const QSignalBlocker quiet(this);
  const kernel::RayId current = inspection_.current_ray();
  if (rows_.empty()) return;
  const int last_bounce = inspection_.last_bounce();
  for (const auto& [id, row] : rows_) {
    const bool is_drawn = inspection_.report()->rays[id].bounce <= last_bounce;
    row->setForeground(0, is_drawn ? colors::text : faded(colors::quiet_text, 0.6));
  }
  if (currentItem() == nullptr || currentItem()->data(0, ray_role).toUInt() != current) {
    collapseAll();
    setCurrentItem(rows_.at(current));
  }
  rows_.at(current)->setExpanded(true);
}

}  // namespace lancer::viewer
