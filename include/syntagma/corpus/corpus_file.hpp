// A corpus file's format, and how a large one is cut into pieces that are read on their own.
#pragma once

#include <functional>

#include "syntagma/formats/text_stream.hpp"

namespace syntagma {

enum class CorpusFormat {
  conllu,  ///< or CoNLL-X
  text     ///< a sentence on each line, words between spaces
};

/// By the file's name and first lines. Throws InputError if they look like neither format.
CorpusFormat detect_corpus_format(const std::filesystem::path& path, const TextOptions& options);

/// The columns that the file's header names, as in CoNLL-U Plus; empty if it has none.
std::string declared_corpus_columns(const std::filesystem::path& path, const TextOptions& options);

struct CorpusPiece {
  std::string_view text;  ///< decoded
  std::size_t first_line = 1;
  /// Where the file has these very bytes; none if it is compressed or had to be decoded.
  std::optional<std::uint64_t> offset;
};

/// Passes all of a file's text to `use`, in pieces of at least `bytes` (but for the last) that end
/// with a sentence, or between two words of a very long line. Holds one piece at a time.
void cut_corpus_file(const std::filesystem::path& path, CorpusFormat format,
                     const TextOptions& options, std::size_t bytes,
                     const std::function<void(const CorpusPiece&)>& use);

}  // namespace syntagma
