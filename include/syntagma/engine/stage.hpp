// A stage: one step of a job, whose output is an artifact named by everything that went into it.
//
// A stage class has `kName`, `kVersion` (raised whenever the same settings give other output) and a
// constructor (Planner&, arguments...), which reads its settings and asks for its parents. Every
// rank constructs every stage of every run, so a constructor must be quick and open no artifact.
//
// Once the parents are finished, for each round plan() lists the tasks, and each task runs on some
// rank and writes one part. Then finish() writes the result. Any of these calls may be made on any
// rank, or again after a restart, so they depend on settings and stored files alone.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <typeinfo>

#include "syntagma/store/artifact.hpp"

namespace syntagma {

/// At most about 30 s of work, and best not under 50 ms, since each task makes a file.
struct Task {
  double cost = 1;                  ///< relative to the round's other tasks; the longest go first
  std::vector<std::uint64_t> args;  ///< what plan() tells run(), such as a range of rows
  std::size_t round = 0;            ///< set by the scheduler
  std::size_t index = 0;            ///< set by the scheduler: its place in plan()'s list
};

/// How long the parts of a round are kept.
enum class Lifetime {
  artifact,    ///< for good
  stage,       ///< until finish() has run
  next_round,  ///< until the next round, or finish() after the last, has run
};

/// What a stage will need, from its settings and the sizes of its sources, within a factor of two
/// or so. It serves --dry-run, the memory limit and the first guess at the time remaining.
struct Estimate {
  double memory = 0;   ///< bytes at the peak of one rank, beyond the program's own
  double disk = 0;     ///< bytes
  double seconds = 1;  ///< on one core
  std::string knob;    ///< the job key that lowers `memory`
  double size = 0;     ///< for children's estimates, in the stage's own unit (tokens, rows, trees)
  double width = 0;    ///< for children too: the numbers in a row, exactly; 0 if it is not known
  double tasks = 1;    ///< how many ranks could each need `memory` at once
  double parts = 0;    ///< the files that it keeps, besides its result and manifest
};

class Stage {
 public:
  virtual ~Stage() = default;

  /// May read the parents' artifacts.
  virtual std::size_t rounds() const { return 1; }
  /// May also read the parts of earlier rounds. A small stage has no tasks and works in finish().
  virtual std::vector<Task> plan(std::size_t /*round*/) const { return {}; }
  virtual void run(const Task& /*task*/, H5Writer& /*part*/) const {}
  /// Other ranks may be idle meanwhile: keep it short. Without content, no result is stored.
  virtual void finish(H5Writer& /*result*/) const {}

  virtual Lifetime lifetime(std::size_t /*round*/) const { return Lifetime::artifact; }
  virtual Estimate estimate() const { return {}; }
  /// Whether this is one run's trained model, which `output.keep_models = false` removes once its
  /// children are finished.
  virtual bool is_model() const { return false; }

  /// Whether a task may read `file`, one of the user's files in the stage's key. Those are checked
  /// for changes before and after the task, so a stage with thousands should narrow them down.
  virtual bool reads(const Task& /*task*/, const std::filesystem::path& /*file*/) const {
    return true;
  }

  const Artifact& artifact() const { return artifact_; }
  /// The stage's key.
  std::uint64_t digest() const { return digest_; }

 private:
  friend class Graph;
  Artifact artifact_;
  std::uint64_t digest_ = 0;
};

std::shared_ptr<const void> cached_untyped(
    const std::string& name, const std::function<std::shared_ptr<const void>()>& load);

/// What `load` returns, kept on this rank for later tasks while it is in use, so that a parent's
/// vectors, say, are read once. `what` tells apart the values of one type from one artifact.
template <class Load>
auto cached_on_rank(const Artifact& source, std::string_view what, const Load& load) {
  using T = decltype(load());
  const std::string name = (source.folder() / what).native() + typeid(T).name();
  return std::static_pointer_cast<const T>(
      cached_untyped(name, [&] { return std::make_shared<const T>(load()); }));
}

/// For the scheduler: this rank turns to `stage`. Forgets what the last few stages did not use.
void age_rank_cache(const Stage* stage);

}  // namespace syntagma
