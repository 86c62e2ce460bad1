#include "syntagma/engine/results.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/shared_folder.hpp"
#include "syntagma/core/error.hpp"
#include "syntagma/core/version.hpp"

namespace syntagma {
namespace {

namespace fs = std::filesystem;

constexpr const char* kResultsFormat = "syntagma-results";

}  // namespace

H5Reader open_results(const fs::path& path) {
  const fs::path file = fs::is_directory(path) ? path / "results.h5" : path;
  const std::string remedy = "name the results.h5 or the output folder of `syntagma run`";
  if (!exists_now(file)) throw InputError({file}, "does not exist", remedy);
  if (!H5Reader::recognises(file)) throw InputError({file}, "is not an HDF5 file", remedy);
  try {
    if (has_seal(file)) verify_seal(file);
  } catch (const DamagedFile&) {
    throw InputError({file}, "is damaged or was changed",
                     "run its job again, which gathers it anew");
  }
  H5Reader results(file);
  if (!results.has_attribute("format") || results.text("format") != kResultsFormat) {
    throw InputError({file}, "is not a results file", remedy);
  }
  require_known_format(file, results.integer("format_version"));
  return results;
}

H5Writer create_results(const fs::path& path, const ResultTables& tables, const std::string& job) {
  H5Writer results = H5Writer::create(path, kSealBytes);
  results.set_text("format", kResultsFormat);
  results.set_integer("format_version", kFormatVersion);
  results.set_text("version", std::string(version()));
  const Texts& statuses = tables.at("runs").texts("status");
  results.set_integer(
      "complete", std::ranges::all_of(statuses, [](const auto& s) { return s == "done"; }) ? 1 : 0);
  results.write_string("job", job);
  for (const auto& [name, table] : tables) results.write_table(name, table);
  return results;
}

void derive_tables(ResultTables& tables, const TableDeriver& derive) {
  if (!tables.contains("scores")) {
    tables["scores"]
        .add("run", Texts{})
        .add("benchmark", Texts{})
        .add("metric", Texts{})
        .add("value", Numbers{})
        .add("n", Integers{})
        .add("covered", Integers{})
        .add("ci_low", Numbers{})
        .add("ci_high", Numbers{});
  }
  if (derive) derive(tables);
}

void say_which_job(const fs::path& path) {
  if (!fs::is_directory(path / "artifacts")) return;
  std::vector<fs::path> jobs = job_folders(path);
  if (jobs.size() < 2) return;
  std::string text = fmt::format(
      "holds {} jobs, and the latest is used; to pick one, name its folder instead, such as",
      jobs.size());
  constexpr std::size_t kJobsNamed = 10;
  std::ranges::reverse(jobs);
  jobs.resize(std::min(jobs.size(), kJobsNamed));
  for (const fs::path& job : jobs) text += "\n  " + job.native();
  warn({path}, text);
}

Texts table_names(const H5Reader& results) {
  Texts names = results.list("/");
  std::erase_if(names, [&](const std::string& name) { return !results.is_group(name); });
  return names;
}

fs::path output_folder_of(const H5Reader& results) {
  return output_folder_above(fs::canonical(results.path()).parent_path());
}

fs::path output_folder_above(const fs::path& folder) {
  return folder.parent_path().filename() == "jobs" && !fs::exists(folder / "artifacts")
             ? folder.parent_path().parent_path()
             : folder;
}

std::vector<fs::path> job_folders(const fs::path& out) {
  if (!fs::is_directory(out / "artifacts")) {
    throw InputError({out}, "is not an output folder", "name the folder that was given to --out");
  }
  std::multimap<fs::file_time_type, fs::path> by_time;
  for (const std::string& name : names_in(out / "jobs")) {
    const fs::path file = out / "jobs" / name / "results.h5";
    if (exists_now(file)) by_time.emplace(fs::last_write_time(file), file.parent_path());
  }
  std::vector<fs::path> folders;
  for (const auto& [written, folder] : by_time) folders.push_back(folder);
  return folders;
}

}  // namespace syntagma
