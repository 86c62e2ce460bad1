#include "syntagma/engine/output_folder.hpp"

#include <algorithm>

#include "core/shared_folder.hpp"
#include "syntagma/core/files.hpp"
#include "syntagma/engine/execute.hpp"
#include "syntagma/engine/results.hpp"

namespace syntagma {
namespace {

namespace fs = std::filesystem;

bool is_own_results(const fs::path& file) {
  bool merged = false;
  Failure::of([&] { merged = H5Reader(file).has("jobs"); });
  if (merged || has_seal(file)) return !merged;
  if (fs::is_directory(file.parent_path() / "artifacts") &&
      std::ranges::any_of(job_folders(file.parent_path()), [&](const fs::path& job) {
        return fs::equivalent(job / "results.h5", file);
      }))
    return true;  // however damaged
  return H5Reader::recognises(file) && H5Reader(file).has("runs/status");
}

bool is_own_source_list(const fs::path& file) {
  SourceIndex index;
  index.learn(read_file(file));
  // If every line is damaged, it is still known by its digits and the artifacts beside it.
  return !index.known().empty() ||
         (fs::exists(file.parent_path() / "artifacts") &&
          read_file(file).find_first_not_of("0123456789abcdef\t\n") == std::string::npos);
}

}  // namespace

void check_output_folder(const fs::path& out) {
  const std::string remedy = "choose another output folder";
  std::error_code error;
  for (const char* name : {"", "artifacts", "jobs", "running"}) {
    const fs::path folder = *name == '\0' ? out : out / name;
    const fs::file_status status = fs::status(folder, error);
    if (error == std::errc::not_a_directory || (fs::exists(status) && !fs::is_directory(status)))
      throw InputError({folder}, "is not a folder", remedy);
  }
  for (const auto& [name, is_own] :
       {std::pair{"results.h5", &is_own_results}, std::pair{"sources.tsv", &is_own_source_list}}) {
    const fs::path file = out / name;
    if (!fs::exists(file, error)) continue;
    if (fs::is_regular_file(file) && (fs::is_empty(file) || is_own(file))) continue;
    throw InputError({file}, "is not a job's own file, and would be replaced",
                     "move it, or " + remedy);
  }
}

void prepare_output(const Graph& graph) {
  std::error_code error;
  try {
    make_folder(graph.out() / "artifacts");
  } catch (const std::system_error& failure) {
    error = failure.code();
  }
  if (error && error != std::errc::no_space_on_device) {
    throw InputError({graph.out()}, "cannot be made: " + error.message(),
                     "choose another output folder");
  }
  if (graph.sources().changed()) write_file(graph.out() / "sources.tsv", graph.sources().known());
}

std::vector<fs::path> result_files(const fs::path& out) {
  std::vector<fs::path> files = job_folders(out);
  for (fs::path& folder : files) folder /= "results.h5";
  for (const std::string& name : names_in(out)) {
    const fs::path entry = out / name;
    if (entry.extension() == ".h5" && H5Reader::recognises(entry) &&
        H5Reader(entry).has("runs/status"))
      files.push_back(entry);
  }
  return files;
}

// A sweep asks once for each model, hence the cache.
const std::set<std::string>& listed_artifacts(const fs::path& file) {
  thread_local std::map<fs::path, std::pair<std::uint64_t, std::set<std::string>>> cache;
  auto& [stamp, names] = cache[file];
  if (const std::uint64_t now = file_stamp(file); now != stamp || now == 0) {
    names.clear();
    for (const std::string& path : open_results(file).read_strings("artifacts/path"))
      names.insert(fs::path(path).filename());
    stamp = now;
  }
  return names;
}

bool is_stored_file(const fs::path& path) {
  std::error_code absent;
  const fs::path file = fs::canonical(path, absent);
  if (absent) return false;
  const fs::path folder = file.parent_path();
  if (folder.parent_path().filename() == "artifacts")
    return std::ranges::count(Artifact(folder).own_files(), file) > 0;
  if (file.filename() == "sources.tsv") return fs::exists(folder / "artifacts");
  return file.filename() == "results.h5" && output_folder_above(folder) != folder &&
         fs::exists(output_folder_above(folder) / "artifacts");
}

}  // namespace syntagma
