#include "panels/section_control.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QSlider>

namespace lancer::viewer {
namespace {

constexpr int slider_steps = 1000;
constexpr std::array<Vec3, 6> section_normals{
    {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};

}  // namespace

SectionControl::SectionControl(Workspace& workspace)
    : workspace_(workspace), side_(new QComboBox), position_(new QSlider(Qt::Horizontal)) {
  side_->setObjectName("Section");
  side_->addItems({"None", "+x", "−x", "+y", "−y", "+z", "−z"});
  side_->setPlaceholderText("Tilted");
  side_->setToolTip("The side that is cut away");
  position_->setObjectName("Section position");
  position_->setRange(0, slider_steps);
  position_->setSingleStep(5);
  position_->setPageStep(50);
  position_->setFixedWidth(130);
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(0, 0, 0, 0);
  for (QWidget* widget : std::array<QWidget*, 2>{side_, position_}) {
    widget->setFocusPolicy(Qt::TabFocus);
    row->addWidget(widget);
  }
  row->addStretch();
  show_section();
  connect(side_, &QComboBox::activated, this, &SectionControl::choose_side);
  connect(position_, &QSlider::valueChanged, this, &SectionControl::slide);
  connect(&workspace, &Workspace::options_changed, this, &SectionControl::show_section);
}

void SectionControl::choose_side(int index) {
  workspace_.change_options([&](job::Options& options) {
    options.section.reset();
    if (index > 0) options.section = {section_normals[index - 1]};
  });
}

void SectionControl::slide(int position) {
  workspace_.change_options([&](job::Options& options) {
    if (!options.section) return;
    const auto [least, most] = travel(options.section->normal);
    options.section->offset = std::lerp(least, most, 1.0 * position / slider_steps);
  });
}

void SectionControl::show_section() {
  const std::optional<compile::Section>& section = workspace_.options().section;
  const QSignalBlocker quiet(position_);
  position_->setEnabled(section && workspace_.document() != nullptr);
  int index = 0;
  double share = 0.5;
  if (section) {
    const auto* side = std::ranges::find(section_normals, section->normal);
    index =
        side == section_normals.end() ? -1 : static_cast<int>(side - section_normals.begin()) + 1;
  }
  if (section && section->offset && position_->isEnabled()) {
    const auto [least, most] = travel(section->normal);
    if (most > least) share = std::clamp((*section->offset - least) / (most - least), 0.0, 1.0);
  }
  side_->setCurrentIndex(index);
  position_->setValue(static_cast<int>(std::lround(share * slider_steps)));
}

std::pair<double, double> SectionControl::travel(Vec3 normal) {
  if (!measured_.has_same_shapes(workspace_.description())) {
    measured_ = workspace_.description();
    bounds_ = live::bounds_of(measured_, {scene::Description::root});
  }
  if (bounds_.is_empty()) return {-1, 1};
  const double reach = 0.501 * dot(abs(normal), bounds_.size());
  return {dot(normal, bounds_.center()) - reach, dot(normal, bounds_.center()) + reach};
}

}  // namespace lancer::viewer
