// The engine's peers, on MPI.
#pragma once

#include <mpi.h>

#include <cstddef>
#include <vector>

#include "engine/access.h"

namespace vida {

/// Every process of the job. Make one, after MPI_Init_thread. MPI's own errors end the job.
class MpiPeers final : public Peers {
 public:
  /// MPI counts in `int`, so a longer message goes as several.
  static constexpr std::size_t kLongestPiece = std::size_t{1} << 30;

  /// Every process must give the same `longest_piece`.
  explicit MpiPeers(std::size_t longest_piece = kLongestPiece);

  int rank() const override { return rank_; }
  int size() const override { return size_; }
  int on_this_machine() const override { return on_this_machine_; }
  /// How many of the processes, this one included, may run on any of this one's cores.
  int on_these_cores() const { return on_these_cores_; }

  void sum(std::span<std::uint64_t> values) override;
  void begin_send(int to, int tag, std::span<const std::byte> bytes) override;
  void begin_receive(int from, int tag, std::span<std::byte> bytes) override;
  void progress() override;
  void wait() override;

 private:
  std::size_t longest_piece_;
  int rank_ = 0;
  int size_ = 1;
  int on_this_machine_ = 1;
  int on_these_cores_ = 1;
  std::vector<MPI_Request> under_way_;
};

}  // namespace vida
