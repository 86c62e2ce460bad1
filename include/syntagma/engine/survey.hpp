// The state of each stage of a graph, as the output folder shows it. No database is needed: a
// manifest means done, and running jobs leave status files on what they work on and of what failed.
#pragma once

#include "syntagma/cluster/world.hpp"
#include "syntagma/engine/graph.hpp"

namespace syntagma {

struct StageReport {
  /// `unneeded`: a model that is not kept, and that no unfinished stage reads.
  enum class State { waiting, running, done, failed, unneeded };
  State state = State::waiting;
  bool cached = false;   ///< it was done before this launch
  bool damaged = false;  ///< it was finished once, but a file is missing or altered
  Failure failure;       ///< its own, or that of the ancestor which stopped it
  std::string log;       ///< where the job that failed, or is running, writes its messages
  Texts warnings;
  double seconds = 0, imbalance = 1;
  std::uint64_t peak_bytes = 0;
  std::uint64_t messages = 0, message_bytes = 0;  ///< to and from rank 0, in this launch
  double chain_seconds = 0;                       ///< as in Manifest
  std::uint64_t bytes_read = 0;

  bool finished() const { return state == State::done || state == State::unneeded; }
};

/// By the place of each stage in the graph.
using StageReports = std::vector<StageReport>;

/// Marks each stage done, unneeded or waiting. Throws InputError for an artifact of a newer format.
StageReports survey(const Graph& graph, bool keep_models);

/// Marks the waiting stages that, by the folder's status files, are running or have failed.
void read_status_files(const Graph& graph, StageReports& reports);

/// Whether any job is running in this output folder.
bool has_live_job(const std::filesystem::path& out);

class Heartbeat;

/// While it lives, no job starts in the output folder, so that `gc` can remove what none uses.
class CollectorLock {
 public:
  /// Throws InputError if a job is running there.
  explicit CollectorLock(const std::filesystem::path& out);
  ~CollectorLock();

 private:
  std::unique_ptr<Heartbeat> heartbeat_;
};

/// One launch's files in the output folder, which say that it runs and what has failed. Failing to
/// write one is no error. The constructor waits for a running `gc` to end.
class StatusFiles {
 public:
  explicit StatusFiles(const Graph& graph);
  ~StatusFiles();
  StatusFiles(const StatusFiles&) = delete;
  StatusFiles& operator=(const StatusFiles&) = delete;

  /// Says which stages are running.
  void running(const StageReports& reports) const;
  void failed(std::uint32_t stage, const Failure& failure) const;
  /// Forgets the earlier failures of the waiting stages, which are about to be tried again.
  void retrying(const StageReports& reports) const;

 private:
  const Graph& graph_;
  std::string log_;
  std::unique_ptr<Heartbeat> heartbeat_;
};

std::string host_name();

}  // namespace syntagma
