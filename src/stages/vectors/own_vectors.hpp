// Word vectors that syntagma itself wrote, where a user may give a file of vectors.
#pragma once

#include <optional>

#include "syntagma/corpus/word_keys.hpp"
#include "syntagma/store/artifact.hpp"

namespace syntagma {

/// The file of the vectors that `path` stands for. That is `path` itself, unless it is an artifact
/// "word-vectors", an output folder or a results file. Throws InputError if those have no vectors,
/// or several.
std::filesystem::path vectors_file(const std::filesystem::path& path);

bool has_labelled_vectors(const H5Reader& file);

/// The vectors of an HDF5 file that `export` or a stage wrote; empty for any other file.
std::optional<Space> read_own_vectors(const std::filesystem::path& file);

/// As read_word_vectors(), for such files too.
Space read_any_vectors(const std::filesystem::path& file,
                       const std::function<bool(std::string_view key)>& wanted);

/// As match_word_vectors(), for such files too.
MatchedVectors match_any_vectors(const std::filesystem::path& file, const Texts& words);

}  // namespace syntagma
