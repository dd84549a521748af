#include "live/worker.h"

#include <utility>

namespace lancer::live {

Worker::Worker(Failure on_failure)
    : on_failure_(std::move(on_failure)),
      thread_([this](const std::stop_token& closing) { serve(closing); }) {}

void Worker::post(Job job) {
  const std::scoped_lock lock(mutex_);
  std::exchange(latest_, {}).request_stop();
  waiting_ = std::move(job);
  posted_.notify_one();
}

void Worker::serve(const std::stop_token& closing) {
  while (true) {
    std::unique_lock lock(mutex_);
    if (!posted_.wait(lock, closing, [&] { return waiting_ != nullptr; })) return;
    const Job job = std::exchange(waiting_, {});
    const std::stop_token outdated = latest_.get_token();
    lock.unlock();
    try {
      job(outdated);
    } catch (const std::bad_alloc&) {
      on_failure_("there is not enough memory");
    } catch (const std::exception& failure) {
      on_failure_(failure.what());
    }
  }
}

bool wait_unless(const std::stop_token& token, std::chrono::milliseconds time) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, token, time, [] { return false; });
  return !token.stop_requested();
}

}  // namespace lancer::live
