// Synthetic data for trying the program without downloading anything. Scores on it show that the
// pipeline works, and say nothing about language.
#pragma once

#include <cstdint>
#include <filesystem>

namespace syntagma {

/// Writes into `folder`, from a seeded grammar in which four verbs have two senses each:
///   corpus-0.conllu .. corpus-3.conllu   `sentences` parsed sentences in all
///   senses.txt                           a benchmark in the format of GS11
///   pairs.txt                            a benchmark in the format of KS14
///   train.tsv, test.tsv                  pairs of sentences with similarities from 0 to 5
///   train.conllu, test.conllu            their parses
void write_demo_data(const std::filesystem::path& folder, std::size_t sentences,
                     std::uint64_t seed);

}  // namespace syntagma
