#include "cli/file_arguments.hpp"

#include <unistd.h>

#include "syntagma/core/error.hpp"
#include "syntagma/core/files.hpp"
#include "syntagma/engine/output_folder.hpp"
#include "syntagma/job/sources.hpp"

namespace syntagma {

std::vector<std::filesystem::path> input_files(const std::vector<std::string>& patterns) {
  std::vector<std::filesystem::path> paths;
  for (const std::string& pattern : patterns) {
    if (pattern == "-" || std::filesystem::exists(pattern)) {
      paths.emplace_back(pattern);
      continue;
    }
    const auto matches = match_files(pattern);
    if (matches.empty()) throw InputError({pattern}, "there is no such file", "check its name");
    paths.insert(paths.end(), matches.begin(), matches.end());
  }
  return paths;
}

void check_output_file(const std::filesystem::path& output,
                       std::span<const std::filesystem::path> inputs) {
  namespace fs = std::filesystem;
  const auto refuse = [&](std::string_view cause) {
    throw InputError({output}, cause, "give -o another name");
  };
  if (output.empty()) throw InputError("-o is empty", "give it the name of a file");
  std::error_code absent;
  const fs::path written = output == "-" ? "/proc/self/fd/1" : output;
  for (const fs::path& input : inputs) {
    if (input.empty()) continue;  // an option that was not given
    const fs::path read = input == "-" ? "/proc/self/fd/0" : input;
    if (fs::is_regular_file(written, absent) &&
        (fs::equivalent(read, written, absent) ||
         fs::equivalent(read / "results.h5", written, absent)))
      refuse("the output would replace an input");
  }
  if (is_stream(output)) return;
  if (fs::is_directory(output, absent) || !output.has_filename()) refuse("this is a folder");
  if (is_stored_file(output)) refuse("the output would replace a file that a job has stored");
  if (fs::exists(output) && ::access(output.c_str(), W_OK) != 0) refuse("is write-protected");
  const fs::path folder = fs::absolute(PendingFile(output).path()).parent_path();
  if (!fs::is_directory(folder))
    throw InputError({output}, "its folder does not exist", "make the folder first");
  if (::access(folder.c_str(), W_OK) != 0) refuse("its folder cannot be written to");
}

}  // namespace syntagma
