// The stage "trees": a user's files of trees, one to a task.
#include "stages/kernels/tree_files.hpp"

#include <map>

#include "formats/packed_name.hpp"
#include "stages/corpus/corpus_sizes.hpp"
#include "stages/kernels/needs.hpp"
#include "syntagma/core/string_index.hpp"
#include "syntagma/model_files/trees.hpp"
#include "syntagma/syntax/morphology.hpp"
#include "syntagma/syntax/tree_file.hpp"

namespace syntagma {
namespace {

class TreeFilesStage : public Stage {
 public:
  static constexpr std::string_view kName = "trees";
  static constexpr int kVersion = 3;

  TreeFilesStage(Planner& planner, TreeFiles files, const std::string& labels, bool texts)
      : files_(std::move(files)), texts_(texts) {
    for (const auto& file : lemma_files_) planner.file(file);
    if (!labels.empty()) labels_ = planner.file_or_pipe(labels).path;
    for (const auto& path : files_.paths) {
      const Source& source = planner.file_or_pipe(path);
      readable_.push_back(source.path);
      words_ += expected_tree_words(source);
    }
  }

  bool reads(const Task& task, const std::filesystem::path& file) const override {
    return file == readable_[task.index] || std::ranges::count(lemma_files_, file) > 0;
  }

  std::vector<Task> plan(std::size_t) const override { return std::vector<Task>(readable_.size()); }

  void run(const Task& task, H5Writer& part) const override {
    TreeWriter trees(part);
    Texts labels, ids, texts;
    std::vector<std::uint32_t> lengths;
    StringIndex words;
    read_noted_trees(readable_[task.index], files_.settings, [&](Tree tree, TreeNotes notes) {
      for (const TreeWord& word : tree.words()) words.intern(word.key);
      if (texts_) texts.push_back(text_of(tree, notes));
      lengths.push_back(tree_length(tree));
      labels.push_back(std::move(notes.label));
      ids.push_back(std::move(notes.id));
      trees.add(std::move(tree));
    });
    trees.finish();
    part.set_text("file", files_.paths[task.index]);
    part.write("lengths", lengths);
    part.write_strings("ids", ids);
    if (texts_) part.write_strings("texts", texts);
    part.write_strings("labels", labels);
    part.write_strings("words", words.strings());
  }

  void finish(H5Writer& result) const override {
    Texts labels;
    StringIndex words;
    bool labelled = false;
    for (std::size_t p = 0; p < readable_.size(); ++p) {
      const H5Reader part = artifact().part(p);
      for (const std::string& word : part.read_strings("words")) words.intern(word);
      for (std::string& label : part.read_strings("labels")) {
        labelled |= !label.empty();
        labels.push_back(std::move(label));
      }
    }
    result.write_strings("words", words.strings());
    if (!labels_.empty()) labels = read_tree_labels(labels_, labels.size());
    if (labelled || !labels_.empty()) result.write_strings("labels", labels);
  }

  Estimate estimate() const override {
    const TreeCounts all{words_ / kWordsPerTree, words_};
    return {.memory = 2 * all.block(kChunkTrees).bytes() + vocabulary_bytes(words_) +
                      (texts_ ? 250 : 100) * all.trees,
            .disk = kStoredTreeBytesPerWord * words_,
            .seconds = words_ / 5e5,
            .size = all.trees,
            .parts = static_cast<double>(readable_.size())};
  }

 private:
  TreeFiles files_;
  bool texts_;
  std::vector<std::filesystem::path> readable_;  ///< with a copy in place of each pipe
  std::filesystem::path labels_;
  std::vector<std::filesystem::path> lemma_files_ = lemma_files();
  double words_ = 0;
};

}  // namespace

const Stage& plan_tree_files(Planner& planner, const std::vector<std::filesystem::path>& paths,
                             const TreeSettings& settings, const std::filesystem::path& labels) {
  return planner.stage<TreeFilesStage>(TreeFiles{paths, settings}, labels.native(), false);
}

const Stage& plan_trees_with_texts(Planner& planner, const TreeFiles& files) {
  return planner.stage<TreeFilesStage>(files, std::string(), true);
}

std::uint64_t TreeFiles::digest() const {
  std::uint64_t hash = hash_bytes(settings.encoding);
  for (const auto& path : paths) hash = hash_bytes(path.native(), hash);
  return combine(hash_parameters(tree_parameters(), settings, hash), settings.documents);
}

double expected_tree_words(const Source& file) {
  const bool packed = has_packed_name(file.path);
  const bool conll = file.path.filename().native().find("conll") != std::string::npos;
  return static_cast<double>(file.bytes) / (packed ? 5 : conll ? 40 : 16);
}

std::vector<TreeOrigin> load_tree_origins(const Artifact& trees,
                                          std::span<const std::size_t> numbers) {
  std::multimap<std::size_t, std::size_t> places;
  for (const std::size_t number : numbers) places.emplace(number, places.size());
  std::vector<TreeOrigin> origins(numbers.size());
  auto next = places.begin();
  for (std::size_t p = 0, end = 0; next != places.end(); ++p) {
    const H5Reader part = trees.part(p);
    const std::size_t first = std::exchange(end, end + stored_tree_count(part, "trees"));
    if (next->first >= end) continue;
    const Texts ids = part.read_strings("ids"), texts = part.read_strings("texts");
    const std::string file = part.text("file");
    for (; next != places.end() && next->first < end; ++next)
      origins[next->second] = {file, ids[next->first - first], texts[next->first - first]};
  }
  return origins;
}

std::vector<std::uint32_t> load_tree_lengths(const Artifact& trees, std::size_t file) {
  return trees.part(file).read<std::uint32_t>("lengths");
}

void write_tree_ids(const TreeSlice& trees, H5Writer& file, const std::string& axis) {
  Artifact source = trees.source->artifact();
  if (source.stage() == "encoded-trees") source = source.parents().at(0);
  if (source.stage() != TreeFilesStage::kName) return;
  Texts ids, files;
  for (std::size_t p = 0, number = 0, parts = source.parts(); p < parts; ++p) {
    const H5Reader part = source.part(p);
    const std::string name = part.text("file");
    for (std::string& id : part.read_strings("ids")) {
      if (number++ != trees.first + ids.size() * trees.step) continue;
      ids.push_back(std::move(id));
      files.push_back(name);
    }
  }
  file.write_strings(axis + "_ids", ids);
  file.write_strings(axis + "_files", files);
}

void copy_tree_ids(const H5Reader& from, H5Writer& to) {
  for (const char* name : {"row_ids", "row_files", "column_ids", "column_files"}) {
    if (from.has(name)) to.write_strings(name, from.read_strings(name));
  }
}

}  // namespace syntagma
