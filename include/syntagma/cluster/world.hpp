// The ranks of one launch of the program. A call marked collective must be made by every rank.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace syntagma {

/// An exception in a form that travels between ranks.
struct Failure {
  int status = 0;  ///< the exit status: 0 for no failure, 2 for the user's input, else 1
  std::string message;

  explicit operator bool() const { return status != 0; }
  /// Runs `action` and returns what it threw.
  static Failure of(const std::function<void()>& action);
  /// Throws InputError or std::runtime_error, if this is a failure.
  void raise() const;
};

class World {
 public:
  /// One rank, without MPI.
  World();
  /// Joins the other ranks if mpirun or srun started this process; else one rank. Throws
  /// InputError if srun started several processes that MPI does not connect.
  static World join();
  ~World();
  World(World&&) noexcept;

  int rank() const;
  int size() const;
  bool is_root() const { return rank() == 0; }

  /// Collective: runs `action` on every rank. If any throws, all throw the lowest rank's error.
  void together(const std::function<void()>& action) const;
  /// Collective: runs `action` on rank 0 while the others sleep. If it throws, all throw.
  void on_root(const std::function<void()>& action) const;
  /// Collective: rank 0's `texts`, on every rank.
  void broadcast(std::vector<std::string>& texts) const;
  /// Collective: every rank's `text`, in the order of the ranks, on rank 0; empty elsewhere.
  std::vector<std::string> gather(const std::string& text) const;

  struct Mpi;
  /// For this layer alone; null without MPI.
  Mpi* mpi() const { return mpi_.get(); }

 private:
  std::unique_ptr<Mpi> mpi_;
};

}  // namespace syntagma
