#pragma once

#include "model/workspace.h"
#include "panels/form.h"

namespace lancer::viewer {

/// Adds fields for the members of one part of a description, such as a light.
template <class Part>
class Fields {
 public:
  using Read = std::function<Part(const scene::Description&)>;
  using Write = std::function<void(scene::Description&, const Part&)>;

  Fields(Form& form, Workspace& workspace, Read read, Write write)
      : form_(form), workspace_(workspace), read_(std::move(read)), write_(std::move(write)) {}

  /// `set(part, value)` may return false to refuse the value.
  template <class T, class Get, class Set>
  Binding<T> bind(const QString& label, const Get& get, const Set& set) const {
    return {[get, read = read_, &workspace = workspace_] {
              return static_cast<T>(get(read(workspace.description())));
            },
            [*this, label, set](const T& value) {
              Part part = read_(workspace_.description());
              if (!set(part, value)) {
                form_.refresh();
                return;
              }
              workspace_.edit("Change " + label.toLower().toStdString(),
                              [&](scene::Description& description) { write_(description, part); });
            }};
  }

  template <class T, class Member>
  Binding<T> bind(const QString& label, Member Part::* member) const {
    return bind<T>(label, std::mem_fn(member), [=](Part& part, const T& value) {
      part.*member = static_cast<Member>(value);
      return true;
    });
  }

  template <class Member>
  void number(const QString& label, Member Part::* member, NumberRange range) const {
    form_.number(label, range, bind<double>(label, member));
  }

  void color(const QString& label, Rgb Part::* member) const {
    color(label, bind<Rgb>(label, member));
  }

  void color(const QString& label, const Binding<Rgb>& value, double step = 0.05) const {
    const scene::Description& description = workspace_.description();
    form_.color(label, description.uses_srgb(job::mode_for(description, workspace_.options())),
                step, value);
  }

 private:
  Form& form_;
  Workspace& workspace_;
  Read read_;
  Write write_;
};

}  // namespace lancer::viewer
