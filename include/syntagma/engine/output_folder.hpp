// Which files of an output folder are syntagma's, and which artifacts its jobs use.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace syntagma {

/// Throws InputError if `out` cannot be an output folder without harm to a file that is there.
void check_output_folder(const std::filesystem::path& out);

/// Each job's results, and the results files in the folder itself: the latest, and merged ones.
std::vector<std::filesystem::path> result_files(const std::filesystem::path& out);

/// The names in a results file's /artifacts; valid until this thread asks about the file again.
const std::set<std::string>& listed_artifacts(const std::filesystem::path& file);

/// Whether `path` leads to a file of an artifact, or to a job's own results.
bool is_stored_file(const std::filesystem::path& path);

}  // namespace syntagma
