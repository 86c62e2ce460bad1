#include "cli/file_arguments.hpp"

#include "syntagma/core/error.hpp"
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
  std::error_code absent;
  if (std::filesystem::is_directory(output, absent)) {
    throw InputError({output}, "this is a folder", "give -o the name of a file");
  }
  for (const auto& input : inputs) {
    if (std::filesystem::equivalent(input, output, absent)) {
      throw InputError({output}, "the output would replace an input", "give -o another name");
    }
  }
}

}  // namespace syntagma
