#pragma once

#include <QObject>

namespace lancer::viewer {

/// From any thread, has `work` run on that of `owner`, unless the owner has gone by then.
template <class Work>
void relay(QObject* owner, Work work) {
  QMetaObject::invokeMethod(owner, std::move(work), Qt::QueuedConnection);
}

}  // namespace lancer::viewer
