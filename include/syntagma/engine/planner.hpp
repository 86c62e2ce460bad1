// Turns the settings of one run into stages.
//
// A stage's key is made for it. Whatever its constructor gets from the planner (settings, files,
// other stages) and whatever it is passed as an argument goes into the key, and the stages among
// those are its parents. So read a key only where it has an effect: runs that differ only in keys
// which they never read are one run, and stages that read the same are one stage.
#pragma once

#include <bit>
#include <optional>

#include "syntagma/core/hash.hpp"
#include "syntagma/engine/graph.hpp"
#include "syntagma/job/job.hpp"

namespace syntagma {

/// A value made once for all the runs of a job. As a stage's argument it stands for its inputs.
template <class T>
struct Shared {
  std::shared_ptr<const T> value;
  std::uint64_t inputs = 0;

  const T& operator*() const { return *value; }
  const T* operator->() const { return value.get(); }
  std::uint64_t digest() const { return inputs; }
};

/// What planning one run found.
struct RunPlan {
  std::vector<std::uint32_t> stages;       ///< every stage that it needs
  std::vector<std::uint32_t> reports;      ///< see Planner::report
  std::vector<std::uint32_t> job_reports;  ///< see Planner::report_once
  std::vector<bool> read;                  ///< by key index: whether the run reads the key
};

class Planner {
 public:
  /// `settings` are the job's, with those of one point of its sweep.
  Planner(Graph& graph, const Job& job, Settings settings);
  ~Planner();

  const Job& job() const { return job_; }

  /// The stage S(planner, args...), or the equal one that the graph has already. An argument is a
  /// number, enum, string, Benchmark, stage, pointer to a stage, anything with digest() or
  /// note_in(), or a vector or optional of those.
  template <class S, class... Args>
  const S& stage(const Args&... args) {
    Scope scope(*this, S::kName, S::kVersion);
    (add_to_digest(args), ...);
    scope.made = find_made();
    if (scope.made == nullptr) scope.made = add_stage(std::make_unique<S>(*this, args...));
    return static_cast<const S&>(*scope.made);
  }

  template <class T>
  const T& get(const Key<T>& key) {
    return std::get<T>(read(key, nullptr, true));
  }
  template <class T>
  const T& get(const Benchmark& benchmark, const Key<T>& key) {
    return std::get<T>(read(key, &benchmark, true));
  }
  /// For a key that does not change the stage's output, such as a limit on processes.
  template <class T>
  const T& get_unhashed(const Key<T>& key) {
    return std::get<T>(read(key, nullptr, false));
  }
  /// Whether the job sets the key, or one that it inherits from.
  bool is_set(const AnyKey& key) const { return settings_.find(key) != nullptr; }
  /// Whether anything has read the key in this run so far.
  bool was_read(const AnyKey& key) const { return plan_.read[key.index]; }
  /// Where the job sets it, or else the job file: for an InputError about the value.
  Location where(const AnyKey& key) const;

  /// The files that a key names, which enter the stage's key by content, not by name. None if the
  /// key is not set. Throws InputError if one is missing.
  const Sources& files(const Key<Paths>& key);
  const Sources& files(const Benchmark& benchmark, const Key<Paths>& key);
  /// The same for a key that must name one.
  const Source& only_file(const Key<Paths>& key);
  /// The same for a file that no key names, such as a gold file beside its input.
  const Source& file(const std::filesystem::path& path);
  /// The same for a command's argument, which may be a pipe or "-". A pipe is read now, and the
  /// source is a copy of it.
  const Source& file_or_pipe(const std::filesystem::path& path);

  /// Adds anything else that decides the output, such as a parser's version; types as in stage().
  template <class T>
  void add_to_digest(const T& value) {
    if constexpr (std::is_base_of_v<Stage, T>) {
      add_parent(value);
    } else if constexpr (std::is_same_v<T, Benchmark>) {
      add_benchmark(value);
    } else if constexpr (std::is_same_v<T, Source>) {
      add_sources({&value, 1});
      add_hash(value.digest());
    } else if constexpr (std::is_same_v<T, Sources>) {
      add_sources(value.files);
      add_hash(value.digest());
    } else if constexpr (requires { value.note_in(*this); }) {
      value.note_in(*this);
    } else if constexpr (requires { value.digest(); }) {
      add_hash(value.digest());
    } else if constexpr (std::is_convertible_v<const T&, std::string_view>) {
      add_hash(hash_bytes(value));
    } else if constexpr (std::is_floating_point_v<T>) {
      add_hash(std::bit_cast<std::uint64_t>(static_cast<double>(value)));
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      add_hash(static_cast<std::uint64_t>(value));
    } else if constexpr (requires { *value; }) {
      add_hash(value ? 1 : 0);
      if (value) add_to_digest(*value);
    } else {
      add_hash(value.size());
      for (const auto& item : value) add_to_digest(item);
    }
  }

  /// What `make` returns, made once in the job for each `name` and `inputs`: for reading a
  /// benchmark, say. `inputs` must hash all that `make` uses, and `make` may not use the planner.
  template <class Make>
  auto once(std::string_view name, std::uint64_t inputs, const Make& make) {
    using T = decltype(make());
    const std::uint64_t digest = combine(hash_bytes(name), inputs);
    auto& slot = graph_.shared(digest);
    if (!slot) slot = std::make_shared<const T>(make());
    return Shared<T>{std::static_pointer_cast<const T>(slot), digest};
  }

  /// Calls `plan` with the settings of one of job().candidates in force.
  void with_candidate(std::size_t candidate, const std::function<void()>& plan);

  /// Calls `plan` with the settings of a named section, such as "term.path", in place of those of
  /// the keys behind them (see NamedSections).
  void with_section(const std::string& section, const std::function<void()>& plan);

  /// The same with any settings. `name` tells this call from others with other settings.
  void with_settings(std::string_view name, const Choice& settings,
                     const std::function<void()>& plan);

  /// Puts a stage's result into results.h5. Each table under its group "tables" ("tables/scores",
  /// "tables/predictions", or any other) is appended to the table of that name, behind a column
  /// `run`. Its integer attributes "parameters" and "stored", if any, go to /runs.
  void report(const Stage& stage);
  /// The same for tables that all runs share, such as "tables/ratings": once, and without `run`.
  void report_once(const Stage& stage);

  RunPlan finish() &&;

  // Release 0.1's names. Unlike its other names, members cannot stand in compat/.
  void note(const auto& value) { add_to_digest(value); }
  template <class T>
  const T& peek(const Key<T>& key) {
    return get_unhashed(key);
  }

 private:
  struct Frame;
  struct Scope {
    Scope(Planner& planner, std::string_view name, int version);
    ~Scope();
    Planner& planner;
    const Stage* made = nullptr;
  };

  const Value& read(const AnyKey& key, const Benchmark* benchmark, bool keyed);
  const Sources& read_files(const Key<Paths>& key, const Benchmark* benchmark);
  void add_hash(std::uint64_t hash);
  void add_sources(std::span<const Source> sources);
  void add_parent(const Stage& parent);
  void add_benchmark(const Benchmark& benchmark);
  const Stage* find_made();
  const Stage* add_stage(std::unique_ptr<Stage> stage);

  Graph& graph_;
  const Job& job_;
  Settings settings_;
  std::vector<Frame> frames_;
  std::vector<std::pair<std::uint64_t, std::uint32_t>> made_;  // in this run, by the call
  std::uint64_t candidate_ = 0, section_ = 0;
  Choice held_;
  RunPlan plan_;
};

}  // namespace syntagma
