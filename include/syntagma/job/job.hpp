// A job file, read and checked.
#pragma once

#include <filesystem>

#include "syntagma/job/settings.hpp"

namespace syntagma {

/// Settings that go together: one point of a sweep, or one candidate of [tune].
using Choice = std::vector<SettingRef>;

/// The values of one key, or of several zipped keys, which change together.
using Axis = std::vector<Choice>;

struct Sweep {
  std::vector<Axis> axes;
  std::vector<Choice> excluded;  ///< a point with all the settings of one of these is left out
  std::size_t samples = 0;       ///< draw this many of the points; 0 takes all

  std::vector<const AnyKey*> keys() const;
};

struct Job {
  std::string name;  ///< the file's, without its extension
  std::filesystem::path file;
  Settings settings;
  std::vector<std::string> sections;  ///< those that the job has, such as "kernel"
  std::vector<Benchmark> benchmarks;
  Sweep sweep;
  Sweep tune;
  std::vector<Choice> candidates;  ///< the points of `tune`; none without [tune]

  bool has_section(std::string_view section) const;
};

/// Reads a job; each of `overrides` is KEY=VALUE, with the value in TOML or as a bare string.
/// An override of a swept key fixes it, and "sweep.KEY=[...]" sweeps one. Throws InputError.
Job read_job(const std::filesystem::path& file, const std::vector<std::string>& overrides = {});

/// The same from text that is in no file, such as the /job of a results file. `file` names the job,
/// and is where its errors and relative paths point.
Job parse_job(std::string_view text, const std::filesystem::path& file,
              const std::vector<std::string>& overrides = {});

/// The job as TOML, with its overrides applied and its paths absolute. Reading it gives the job.
std::string to_toml(const Job& job);
/// The lines of its section.
std::string to_toml(const Sweep& sweep);

/// The points of a sweep, the last axis varying fastest; one empty point if it has no axes.
/// Throws InputError if there are none or too many.
std::vector<Choice> expand(const Sweep& sweep, std::uint64_t seed);

}  // namespace syntagma
