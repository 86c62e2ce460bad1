// The limits on users' input, each well above real use. Past one, a reader throws InputError before
// it has taken much time or memory. docs/inputs.md lists them; a job key's bounds stand with the
// key.
#pragma once

#include <cstddef>

namespace syntagma {

/// Of a line, and of a sentence or tree that spans lines. A plain-text corpus has no such limit.
inline constexpr std::size_t kMaxLineBytes = 64 << 20;

/// Of a file that is held in memory: a benchmark, a table or a job. The others are streamed.
inline constexpr std::size_t kMaxHeldBytes = 1 << 30;
inline constexpr std::size_t kMaxHeldLines = 5'000'000;
inline constexpr std::size_t kMaxTableColumns = 10'000;
inline constexpr std::size_t kMaxTableCells = 30'000'000;

/// Of a word of plain text or of a binary file of vectors, where no line end bounds it.
inline constexpr std::size_t kMaxWordBytes = 1 << 16;
inline constexpr std::size_t kMaxSentenceTokens = 100'000;
/// Of the part of a corpus that one task encodes.
inline constexpr std::size_t kMaxPartitionTokens = 1 << 28;

/// Of a tree or a forest, words included, whatever its depth and width.
inline constexpr std::size_t kMaxTreeNodes = 50'000;

inline constexpr std::size_t kMaxWordVectorDimensions = 1'000'000;
inline constexpr std::size_t kMaxClasses = 1000;

/// Of a job, counting each candidate of [tune].
inline constexpr std::size_t kMaxRuns = 200'000;
/// Of one range of a sweep.
inline constexpr std::size_t kMaxRangeValues = 100'000;

}  // namespace syntagma
