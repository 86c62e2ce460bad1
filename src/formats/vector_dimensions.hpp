#pragma once

#include <filesystem>

namespace syntagma {

/// Of the file's vectors, from its header or its first row. Throws as read_word_vectors() does.
std::size_t word_vector_dimensions(const std::filesystem::path& path);

}  // namespace syntagma
