// Files that are named on the command line.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace syntagma {

/// The files of names, quoted globs and pipes, in order; "-" is standard input. Throws InputError
/// if one of `patterns` has none.
std::vector<std::filesystem::path> input_files(const std::vector<std::string>& patterns);

/// Throws InputError if `output` cannot be written, or if writing it would destroy a job's stored
/// file or one of `inputs`. An input may be an output folder, and "-" is a standard stream.
void check_output_file(const std::filesystem::path& output,
                       std::span<const std::filesystem::path> inputs = {});

}  // namespace syntagma
