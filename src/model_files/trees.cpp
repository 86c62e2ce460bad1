#include "syntagma/model_files/trees.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace syntagma {
namespace {

/// Each tree's words' rows, and then its text's. A tree without vectors must have no words.
void write_own_vectors(H5Writer& file, const std::string& name, Trees trees) {
  const auto first = std::ranges::find_if(trees, &Tree::word_vectors);
  if (first == trees.end()) return;
  const std::size_t width = first->word_vectors()->cols();
  std::vector<float> values;
  for (const Tree& tree : trees) {
    const std::size_t end = values.size() + (tree.words().size() + 1) * width;
    if (const Matrix* words = tree.word_vectors()) {
      values.insert(values.end(), words->values().begin(), words->values().end());
      values.insert(values.end(), tree.text_vector().begin(), tree.text_vector().end());
    } else {
      values.resize(values.size() + width);
    }
    if (values.size() != end) throw std::logic_error("stored trees differ in their vectors");
  }
  file.write(name, values, {values.size() / width, width});
}

void read_own_vectors(const H5Reader& file, const std::string& name, std::span<Tree> trees) {
  const Matrix all = file.read_matrix(name);
  std::size_t row = 0;
  for (Tree& tree : trees) {
    const std::size_t words = tree.words().size();
    if (row + words >= all.rows()) throw std::out_of_range("stored trees lack vectors");
    const auto text = all.row(row + words);
    tree.set_vectors({words, all.cols(), {all.row(row).data(), text.data()}},
                     {text.begin(), text.end()});
    row += words + 1;
  }
}

}  // namespace

void TreeWriter::add(Tree tree) {
  chunk_.push_back(std::move(tree));
  if (chunk_.size() == kChunkTrees) write_chunk();
}

void TreeWriter::finish() {
  if (!chunk_.empty()) write_chunk();
  file_.write(name_ + "/count", std::vector<std::uint64_t>{written_});
}

void TreeWriter::write_chunk() {
  const PackedTrees packed = pack_trees(chunk_);
  const std::string group = fmt::format("{}/{}", name_, written_ / kChunkTrees);
  file_.write_strings(group + "/strings", packed.strings);
  file_.write(group + "/codes", packed.codes);
  if (!packed.positions.empty()) file_.write(group + "/positions", packed.positions);
  write_own_vectors(file_, group + "/vectors", chunk_);
  written_ += chunk_.size();
  chunk_.clear();
}

void write_trees(H5Writer& file, Trees trees, const std::string& name) {
  TreeWriter writer(file, name);
  for (const Tree& tree : trees) writer.add(tree);
  writer.finish();
}

std::vector<Tree> read_trees(const H5Reader& file, const std::string& name) {
  std::vector<Tree> trees;
  const std::size_t count = stored_tree_count(file, name);
  for (std::size_t chunk = 0; chunk * kChunkTrees < count; ++chunk) {
    for (Tree& tree : read_tree_chunk(file, name, chunk)) trees.push_back(std::move(tree));
  }
  return trees;
}

std::size_t stored_tree_count(const H5Reader& file, const std::string& name) {
  return file.read<std::uint64_t>(name + "/count").at(0);
}

std::vector<Tree> read_tree_chunk(const H5Reader& file, const std::string& name,
                                  std::size_t chunk) {
  const std::string group = fmt::format("{}/{}", name, chunk);
  PackedTrees packed{file.read_strings(group + "/strings"),
                     file.read<std::uint32_t>(group + "/codes")};
  if (file.has(group + "/positions"))
    packed.positions = file.read<std::uint32_t>(group + "/positions");
  std::vector<Tree> trees = unpack_trees(packed);
  if (file.has(group + "/vectors")) read_own_vectors(file, group + "/vectors", trees);
  return trees;
}

}  // namespace syntagma
