// What a corpus of so many tokens is expected to have, by Heaps's law as fitted to Wikipedia.
#pragma once

#include <algorithm>
#include <cmath>

namespace syntagma {

/// Of the vocabulary in memory.
inline double vocabulary_bytes(double tokens) { return 1100 * std::pow(tokens, 0.6); }

/// The words that occur at least `min_count` times.
inline double frequent_word_count(double tokens, std::size_t min_count) {
  return 2.5 * std::pow(tokens / static_cast<double>(min_count), 0.7);
}

/// One of partition_tasks() takes partitions until it has this many.
inline double tokens_per_task(double tokens) { return std::clamp(tokens / 256, 1.5e6, 3e7); }

}  // namespace syntagma
