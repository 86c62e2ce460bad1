#include "cli/output_file.hpp"

#include "syntagma/core/error.hpp"

namespace syntagma {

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
