#include "render/communicator.h"

#include <chrono>
#include <exception>
#include <thread>

#include <mpi.h>

namespace {

class MpiCommunicator final : public lancer::render::Communicator {
 public:
  MpiCommunicator() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  }
  MpiCommunicator(const MpiCommunicator&) = delete;
  MpiCommunicator& operator=(const MpiCommunicator&) = delete;

  /// A rank that fails leaves without a word to the others, and the launcher then ends them.
  ~MpiCommunicator() override {
    if (std::uncaught_exceptions() == 0) MPI_Finalize();
  }

  int size() const override { return size_; }
  int rank() const override { return rank_; }

  /// MPI's own waiting spins, which would take cores from a rank that is still at work.
  void all_reduce_sum(std::span<double> values) const override {
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Iallreduce(MPI_IN_PLACE, values.data(), static_cast<int>(values.size()), MPI_DOUBLE,
                   MPI_SUM, MPI_COMM_WORLD, &request);
    for (int is_done = 0; MPI_Test(&request, &is_done, MPI_STATUS_IGNORE), is_done == 0;)
      std::this_thread::sleep_for(std::chrono::microseconds(50));
  }

  void reduce_sum(std::span<double> values) const override {
    MPI_Reduce(is_root() ? MPI_IN_PLACE : values.data(), is_root() ? values.data() : nullptr,
               static_cast<int>(values.size()), MPI_DOUBLE, MPI_SUM, 0, MPI_COMM_WORLD);
  }

 private:
  int size_ = 1, rank_ = 0;
};

}  // namespace

extern "C" [[gnu::visibility("default")]] lancer::render::Communicator* lancer_join_mpi() {
  return new MpiCommunicator;
}
