#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <string>
#include <thread>

namespace lancer::live {

/// A thread that only cares for the latest job.
class Worker {
 public:
  /// The token is stopped once another job is posted, even if this one has ended by then.
  using Job = std::function<void(const std::stop_token& outdated)>;
  /// Is given the message of whatever a job throws, on the worker's thread.
  using Failure = std::function<void(const std::string& message)>;

  explicit Worker(Failure on_failure);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  /// Waits for the running job.
  ~Worker() { cancel(); }

  /// Replaces the job that is waiting, if any.
  void post(Job job);
  void cancel() { post({}); }

 private:
  void serve(const std::stop_token& closing);

  Failure on_failure_;
  std::mutex mutex_;
  std::condition_variable_any posted_;
  Job waiting_;
  std::stop_source latest_;
  std::jthread thread_;
};

/// Returns false, at once, if the token is stopped before the time is up.
bool wait_unless(const std::stop_token& token, std::chrono::milliseconds time);

}  // namespace lancer::live
