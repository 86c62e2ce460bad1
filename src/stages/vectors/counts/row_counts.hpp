// Counts from the artifact of one of the stages in context_stages.hpp.
#pragma once

#include "syntagma/engine/stage.hpp"
#include "syntagma/vectors/contexts.hpp"

namespace syntagma {

/// The word of each row; of a triple, the verb.
std::vector<WordId> load_row_words(const Artifact& contexts);
std::vector<std::uint64_t> load_column_sums(const Artifact& contexts);

/// Tasks with args = {first row, end row}, each of bounded work and memory.
std::vector<Task> row_block_tasks(const Artifact& contexts);
SparseCounts count_rows(const Artifact& contexts, std::size_t first, std::size_t end);

}  // namespace syntagma
