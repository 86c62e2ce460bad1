#pragma once

#include <filesystem>
#include <span>

namespace syntagma {

/// Throws InputError if `output` is a folder, or if writing it would destroy one of `inputs`.
void check_output_file(const std::filesystem::path& output,
                       std::span<const std::filesystem::path> inputs = {});

}  // namespace syntagma
