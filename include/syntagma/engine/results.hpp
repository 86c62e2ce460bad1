// results.h5: the tables of one job.
#pragma once

#include <functional>
#include <map>

#include "syntagma/job/key.hpp"
#include "syntagma/store/artifact.hpp"

namespace syntagma {

/// By name: "runs", "scores", "predictions" and so on.
using ResultTables = std::map<std::string, ResultTable>;

/// Opens a results file, or the latest one of an output folder. Throws InputError if it is not
/// one, is damaged or has a newer format.
H5Reader open_results(const std::filesystem::path& path);

/// Starts a results file with its tables, which include "runs". The caller seals it.
H5Writer create_results(const std::filesystem::path& path, const ResultTables& tables,
                        const std::string& job);

/// Adds tables that are made from other tables, such as tests between runs. It may be empty.
using TableDeriver = std::function<void(ResultTables&)>;

/// Adds an empty /scores if there is none, so that readers always find it, and then calls `derive`.
void derive_tables(ResultTables& tables, const TableDeriver& derive);

Texts table_names(const H5Reader& results);

/// Where the paths of /artifacts start.
std::filesystem::path output_folder_of(const H5Reader& results);
/// The same for a results file in `folder`: OUT for OUT/jobs/<job>, else the folder itself.
std::filesystem::path output_folder_above(const std::filesystem::path& folder);

/// The folders under `out`/jobs that hold results, the oldest first. Throws InputError unless `out`
/// is an output folder.
std::vector<std::filesystem::path> job_folders(const std::filesystem::path& out);

/// The column of /runs for one key; a null value is a run that ignores it.
Column::Values setting_column(const AnyKey& key, const std::vector<const Value*>& values);

/// If `path` is an output folder with several jobs, warns that the latest is meant, and says how to
/// pick another.
void say_which_job(const std::filesystem::path& path);

/// The finished artifacts of one run, parents first. `run` is the start of a run's id, "best" or
/// "best:BENCHMARK" (see docs/learning.md), or
/// KEY=VALUE pairs of swept keys joined by commas; it may be empty if there is only one run.
/// Throws InputError, listing the runs, unless it picks exactly one.
std::vector<Artifact> artifacts_of_run(const std::filesystem::path& results, std::string_view run);

/// The names of the columns of /runs that are swept keys.
Texts swept_columns(const ResultTable& runs);

/// A row of /runs as KEY=VALUE pairs joined by commas.
std::string describe_run(const ResultTable& runs, std::size_t row);

/// `table` with each run's swept settings after its column `run`, if it has one.
ResultTable with_settings(const ResultTable& table, const ResultTable& runs);

}  // namespace syntagma
