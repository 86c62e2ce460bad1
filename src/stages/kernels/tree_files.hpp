// A user's files of trees, and what the stage "trees" keeps of them besides the trees.
#pragma once

#include <fmt/core.h>

#include "syntagma/stages/kernels/trees.hpp"

namespace syntagma {

/// For settings that a command passes to a stage, where a job would have keys.
template <class Values>
std::uint64_t hash_parameters(const Parameters<Values>& table, const Values& settings,
                              std::uint64_t hash) {
  for (const auto& parameter : table) {
    std::visit([&](const auto& value) { hash = hash_bytes(fmt::format("{}", value), hash); },
               parameter.get(settings));
  }
  return hash;
}

/// As a stage's argument. The stage must also give each path to Planner::file_or_pipe().
struct TreeFiles {
  std::vector<std::filesystem::path> paths;
  TreeSettings settings;

  std::uint64_t digest() const;
};

/// About how many words a file of trees has, by its name and size.
double expected_tree_words(const Source& file);
inline constexpr double kWordsPerTree = 20;

struct TreeOrigin {
  std::string file, id, text;
};

/// Like plan_tree_files(), and it also keeps the trees' texts.
const Stage& plan_trees_with_texts(Planner& planner, const TreeFiles& files);

/// Of the trees with these numbers, in a stage that keeps texts.
std::vector<TreeOrigin> load_tree_origins(const Artifact& trees,
                                          std::span<const std::size_t> numbers);

/// Writes AXIS_ids and AXIS_files, if the trees are from a user's files.
void write_tree_ids(const TreeSlice& trees, H5Writer& file, const std::string& axis);
/// Copies those of the axes "row" and "column".
void copy_tree_ids(const H5Reader& from, H5Writer& to);

/// The tree_length() of each tree of one file.
std::vector<std::uint32_t> load_tree_lengths(const Artifact& trees, std::size_t file);

}  // namespace syntagma
