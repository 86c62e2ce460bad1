// The fuzz targets. Each gives some bytes to a group of readers, which may accept them or throw
// InputError. Any other exception is a finding, and so is a broken invariant.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <utility>

#include "syntagma/core/error.hpp"

namespace syntagma::fuzz {

void text(std::string_view bytes);      ///< compression, encodings, plain text, JSON Lines
void conllu(std::string_view bytes);    ///< the reader, the encoder and the triple finder
void trees(std::string_view bytes);     ///< Penn brackets, KeLP, SVM-light-TK, parsers' output
void words(std::string_view bytes);     ///< word vectors, their keys, and WordNet
void tables(std::string_view bytes);    ///< tables, and the benchmarks of words and phrases
void datasets(std::string_view bytes);  ///< the benchmarks of sentences
void phrases(std::string_view bytes);   ///< what is composed: typed, listed or parsed
void job(std::string_view bytes);       ///< job files, --set, sweeps; records and manifests

void relations(std::string_view bytes);  ///< entities' marks and offsets, SemEval-2010, cut trees
void rankings(std::string_view bytes);   ///< TrecQA, and tables of candidates
void examples(std::string_view bytes);   ///< KeLP, SVM-light-TK, columns of trees and numbers
void features(std::string_view bytes);   ///< .npy and LIBSVM files

/// Runs a target without printing its warnings.
void run(void (*target)(std::string_view), std::string_view bytes);

/// Throws std::logic_error unless the invariant holds.
void require(bool holds, const char* invariant);

/// Writes a file in this process's scratch folder.
std::filesystem::path saved(std::string_view name, std::string_view bytes);

/// What stands before and after the first line "====", for a target that needs two inputs.
std::pair<std::string_view, std::string_view> halves(std::string_view bytes);

/// What `read` returns; empty if it refuses its input.
template <class Read>
auto accepted(const Read& read) -> std::optional<decltype(read())> {
  try {
    return read();
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace syntagma::fuzz
