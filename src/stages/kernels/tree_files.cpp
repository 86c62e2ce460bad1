// The stage "trees": a user's files of trees, one to a task.
#include <set>

#include "stages/corpus/corpus_sizes.hpp"
#include "stages/kernels/needs.hpp"
#include "syntagma/core/string_index.hpp"
#include "syntagma/model_files/trees.hpp"
#include "syntagma/stages/kernels/trees.hpp"
#include "syntagma/syntax/morphology.hpp"
#include "syntagma/syntax/tree_file.hpp"

namespace syntagma {
namespace {

/// About how many a file of trees has, by its name and size.
double words_in(const std::filesystem::path& path, std::uint64_t bytes) {
  const bool packed =
      std::set<std::filesystem::path>{".gz", ".zst", ".xz", ".bz2", ".zip"}.contains(
          path.extension());
  const bool conll = path.filename().native().find("conll") != std::string::npos;
  return static_cast<double>(bytes) / (packed ? 5 : conll ? 40 : 16);
}

class TreeFilesStage : public Stage {
 public:
  static constexpr std::string_view kName = "trees";
  static constexpr int kVersion = 2;

  struct Request {
    std::vector<std::filesystem::path> paths;
    TreeSettings settings;
    std::filesystem::path labels;

    std::uint64_t digest() const {
      std::uint64_t hash = hash_bytes(labels.native(), hash_bytes(settings.encoding));
      for (const auto& path : paths) hash = hash_bytes(path.native(), hash);
      for (const auto& parameter : tree_parameters()) {
        std::visit([&](const auto& value) { hash = hash_bytes(fmt::format("{}", value), hash); },
                   parameter.get(settings));
      }
      return combine(hash, settings.documents);
    }
  };

  TreeFilesStage(Planner& planner, Request request) : request_(std::move(request)) {
    for (const auto& file : lemma_files_) planner.file(file);
    if (!request_.labels.empty()) request_.labels = planner.file_or_pipe(request_.labels).path;
    for (auto& path : request_.paths) {
      const Source& source = planner.file_or_pipe(path);
      path = source.path;
      words_ += words_in(path, source.bytes);
    }
  }

  bool reads(const Task& task, const std::filesystem::path& file) const override {
    return file == request_.paths[task.index] || std::ranges::count(lemma_files_, file) > 0;
  }

  std::vector<Task> plan(std::size_t) const override {
    return std::vector<Task>(request_.paths.size());
  }

  void run(const Task& task, H5Writer& part) const override {
    TreeWriter trees(part);
    Texts labels;
    StringIndex words;
    read_tree_file(request_.paths[task.index], request_.settings,
                   [&](Tree tree, std::string_view label) {
                     for (const TreeWord& word : tree.words()) words.intern(word.key);
                     trees.add(std::move(tree));
                     labels.emplace_back(label);
                   });
    trees.finish();
    part.write_strings("labels", labels);
    part.write_strings("words", words.strings());
  }

  void finish(H5Writer& result) const override {
    Texts labels;
    StringIndex words;
    bool labelled = false;
    for (std::size_t p = 0; p < request_.paths.size(); ++p) {
      const H5Reader part = artifact().part(p);
      for (const std::string& word : part.read_strings("words")) words.intern(word);
      for (std::string& label : part.read_strings("labels")) {
        labelled |= !label.empty();
        labels.push_back(std::move(label));
      }
    }
    result.write_strings("words", words.strings());
    if (!request_.labels.empty()) labels = read_tree_labels(request_.labels, labels.size());
    if (labelled || !request_.labels.empty()) result.write_strings("labels", labels);
  }

  Estimate estimate() const override {
    constexpr double kWordsPerTree = 20;
    const TreeCounts all{words_ / kWordsPerTree, words_};
    return {
        .memory = 2 * all.block(kChunkTrees).bytes() + vocabulary_bytes(words_) + 100 * all.trees,
        .disk = kStoredTreeBytesPerWord * words_,
        .seconds = words_ / 5e5,
        .size = all.trees,
        .parts = static_cast<double>(request_.paths.size())};
  }

 private:
  Request request_;
  std::vector<std::filesystem::path> lemma_files_ = lemma_files();
  double words_ = 0;
};

}  // namespace

const Stage& plan_tree_files(Planner& planner, const std::vector<std::filesystem::path>& paths,
                             const TreeSettings& settings, const std::filesystem::path& labels) {
  return planner.stage<TreeFilesStage>(TreeFilesStage::Request{paths, settings, labels});
}

}  // namespace syntagma
