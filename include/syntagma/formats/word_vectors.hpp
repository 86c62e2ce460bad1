// Word vectors as other tools keep them: word2vec's text and binary files, GloVe's (no header) and
// fastText's .vec.
#pragma once

#include <filesystem>
#include <functional>

#include "syntagma/core/space.hpp"

namespace syntagma {

/// Reads any of the formats, plain or compressed, from a file or a pipe. Rows keep the file's order
/// and its keys, and of two rows with one key the first counts. `wanted`, if given, is asked about
/// each row's key, so that a file need not fit in memory.
/// Throws InputError for a row of the wrong length, a number that is not finite, or a header that
/// disagrees with the rows.
Space read_word_vectors(const std::filesystem::path& path,
                        const std::function<bool(std::string_view key)>& wanted = {});

enum class VectorFormat {
  word2vec_text,
  word2vec_binary,
  tsv,  ///< a label and its numbers on each line, without a header
};

/// Numbers are written so that they read back exactly. White space that the format cannot have in a
/// label becomes "_", with more at the end if that would be another row's label.
/// Throws std::system_error, and then leaves no file.
void write_word_vectors(const std::filesystem::path& path, const Space& space, VectorFormat format);

}  // namespace syntagma
