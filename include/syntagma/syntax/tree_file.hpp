// A user's file of trees, in any format that is known.
#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "syntagma/formats/line_reader.hpp"
#include "syntagma/syntax/settings.hpp"
#include "syntagma/syntax/tree.hpp"

namespace syntagma {

/// Takes a tree and its label, which only example files have.
using TreeSink = std::function<void(Tree, std::string_view label)>;

/// Reads Penn brackets, CoNLL-U or CoNLL-X, or the examples of SVM-light-TK or KeLP, whose trees
/// are kept as written. The content tells which. Throws InputError.
void read_tree_file(const std::filesystem::path& path, const TreeSettings& settings,
                    const TreeSink& sink);

/// The same for a file that is open, and none of whose lines has been read.
void read_trees(LineReader lines, const TreeSettings& settings, const TreeSink& sink);

/// What a file says of a tree.
struct TreeNotes {
  std::string label;
  std::string id;    ///< its sent_id, its document's id, or else its number in the file from 1
  std::string text;  ///< of "# text = ...", if there is one
};

using NotedTreeSink = std::function<void(Tree, TreeNotes)>;
void read_noted_trees(const std::filesystem::path& path, const TreeSettings& settings,
                      const NotedTreeSink& sink);

/// The words of a tree, or its nodes if it has none.
inline std::uint32_t tree_length(const Tree& tree) {
  return tree.words().empty() ? tree.size() : static_cast<std::uint32_t>(tree.words().size());
}

/// The text of the notes, or else the tree's words.
std::string text_of(const Tree& tree, const TreeNotes& notes);

std::vector<Tree> read_tree_file(const std::filesystem::path& path,
                                 const TreeSettings& settings = {});

/// The lines of a file that has one for each of `trees` trees, trimmed and without blank ones.
/// Throws InputError if their number differs.
std::vector<std::string> read_tree_labels(const std::filesystem::path& path, std::size_t trees);

}  // namespace syntagma
