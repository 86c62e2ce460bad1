// Trees in HDF5, and the keys that say how trees are made.
#include <fmt/core.h>

#include <algorithm>

#include "syntagma/pipeline/stages/trees.hpp"
#include "syntagma/trees/morphology.hpp"

namespace syntagma {

const Key<std::string> kNodeLabels{"kernel.node_labels",
                                   "clean",
                                   "\"clean\" removes a bracketed tree's outer bracket, function "
                                   "tags, indices and empty elements; "
                                   "\"raw\" keeps them.",
                                   {.choices = [] {
                                     return Texts{"clean", "raw"};
                                   }}};
const Key<std::string> kProjection{"kernel.projection",
                                   "binary",
                                   "A dependency parse becomes a tree with a node for each "
                                   "dependent (\"binary\") or for each head "
                                   "(\"flat\").",
                                   {.choices = [] {
                                     return Texts{"binary", "flat"};
                                   }}};
const Key<std::string> kHeadRule{
    "kernel.heads",
    "collins",
    "The head of a constituent where the input marks none: by Collins's rules for English, or the "
    "first or last child.",
    {.choices = [] {
      return Texts{"collins", "left", "right"};
    }}};

namespace {

constexpr std::size_t kChunkTrees = 1024;

template <class Keys>
TreeSettings tree_settings_from(Keys& keys) {
  const std::string& heads = keys.get(kHeadRule);
  return {.raw_labels = keys.get(kNodeLabels) == "raw",
          .flat = keys.get(kProjection) == "flat",
          .heads = heads == "collins" ? HeadRule::collins
                   : heads == "left"  ? HeadRule::left
                                      : HeadRule::right,
          .english = keys.get(kLanguage) == "en"};
}

std::size_t stored_tree_count(const H5Reader& file, const std::string& name) {
  return file.read<std::uint64_t>(name + "/count").at(0);
}

std::vector<Tree> read_tree_chunk(const H5Reader& file, const std::string& name,
                                  std::size_t chunk) {
  const std::string group = fmt::format("{}/{}", name, chunk);
  return unpack_trees(
      {file.read_strings(group + "/strings"), file.read<std::uint32_t>(group + "/codes")});
}

/// Part p of a source has its trees from starts[p] to starts[p + 1].
std::shared_ptr<const std::vector<std::size_t>> tree_part_starts(const Artifact& source) {
  return remember(source, "tree-starts", [&] {
    std::vector<std::size_t> starts{0};
    for (std::size_t p = 0, parts = source.parts(); p < parts; ++p) {
      starts.push_back(starts.back() + stored_tree_count(source.part(p), "trees"));
    }
    return starts;
  });
}

}  // namespace

TreeSettings tree_settings(Planner& planner) {
  planner.note(wordnet_folder().empty());  // it decides the lemmas
  return tree_settings_from(planner);
}

TreeSettings tree_settings(const Settings& settings) { return tree_settings_from(settings); }

void write_trees(H5Writer& file, Trees trees, const std::string& name) {
  file.write(name + "/count", std::vector<std::uint64_t>{trees.size()});
  for (std::size_t first = 0; first < trees.size(); first += kChunkTrees) {
    const PackedTrees packed =
        pack_trees(trees.subspan(first, std::min(kChunkTrees, trees.size() - first)));
    const std::string group = fmt::format("{}/{}", name, first / kChunkTrees);
    file.write_strings(group + "/strings", packed.strings);
    file.write(group + "/codes", packed.codes);
  }
}

std::vector<Tree> read_trees(const H5Reader& file, const std::string& name) {
  std::vector<Tree> trees;
  const std::size_t count = stored_tree_count(file, name);
  for (std::size_t chunk = 0; chunk * kChunkTrees < count; ++chunk) {
    for (Tree& tree : read_tree_chunk(file, name, chunk)) trees.push_back(std::move(tree));
  }
  return trees;
}

std::size_t TreeSlice::size() const {
  const std::size_t all = tree_part_starts(source->artifact())->back();
  return all > first ? (all - first + step - 1) / step : 0;
}

std::vector<Tree> TreeSlice::load(std::size_t begin, std::size_t count) const {
  if (begin + count > size()) throw std::logic_error("trees past the end of their set");
  const auto starts = tree_part_starts(source->artifact());
  std::vector<Tree> trees;
  for (std::size_t at = first + begin * step; trees.size() < count;) {
    const auto part =
        static_cast<std::size_t>(std::ranges::upper_bound(*starts, at) - starts->begin()) - 1;
    const std::size_t chunk = (at - (*starts)[part]) / kChunkTrees;
    const std::size_t offset = (*starts)[part] + chunk * kChunkTrees;
    auto stored = read_tree_chunk(source->artifact().part(part), "trees", chunk);
    for (; at - offset < stored.size() && trees.size() < count; at += step) {
      trees.push_back(std::move(stored[at - offset]));
    }
  }
  return trees;
}

}  // namespace syntagma
