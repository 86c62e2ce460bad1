#include "syntagma/stages/parsing/shards.hpp"

#include <fmt/core.h>

#include <array>
#include <set>

#include "core/shared_folder.hpp"
#include "engine/source_check.hpp"
#include "stages/parsing/parses.hpp"
#include "syntagma/core/files.hpp"
#include "syntagma/formats/compress.hpp"
#include "syntagma/formats/conllu.hpp"
#include "syntagma/process/process.hpp"
#include "syntagma/stages/parsing/sentences.hpp"

namespace syntagma {
namespace {

/// Sentences, tokens and failures.
std::array<std::int64_t, 3> count_shard(const std::filesystem::path& path) {
  std::array<std::int64_t, 3> counts{};
  ConlluReader reader(path);
  for (ConlluSentence sentence; reader.next(sentence);) {
    counts[0] += sentence.tokens.empty() ? 0 : 1;
    counts[1] += std::ssize(sentence.tokens);
    counts[2] += sentence.has_heads && !sentence.tokens.empty() ? 0 : 1;
  }
  return counts;
}

/// The folder is left out of the digest, so that it may be moved and then resumed.
struct ShardRequest {
  RawTextOptions options;
  std::filesystem::path folder;

  std::uint64_t digest() const {
    return hash_bytes(fmt::format("{} {} {} {}", options.field, options.wrapped,
                                  options.text.encoding, options.text.english));
  }
};

/// Round 0 cuts each file into batches, and round 1 parses each batch.
class ShardStage : public Stage {
 public:
  static constexpr std::string_view kName = "shards";
  static constexpr int kVersion = 1;

  ShardStage(Planner& planner, std::vector<Source> files, ShardRequest request)
      : files_(std::move(files)),
        request_(std::move(request)),
        parser_(plan_parser(planner, true)),
        batch_(planner.get(kParserBatch)),
        parser_bytes_(parser_bytes(planner)) {
    for (const Source& file : files_) texts_.insert(file.path);
  }

  std::size_t rounds() const override { return 2; }

  std::vector<Task> plan(std::size_t round) const override {
    claim_folder();
    std::vector<Task> tasks;
    for (std::size_t file = 0; file < files_.size(); ++file) {
      if (round == 0) {
        tasks.push_back({.cost = static_cast<double>(files_[file].bytes)});
        continue;
      }
      const auto batches = static_cast<std::size_t>(artifact().part(file).integer("batches"));
      for (std::size_t batch = 0; batch < batches; ++batch)
        tasks.push_back({.args = {file, batch}});
    }
    return tasks;
  }

  void run(const Task& task, H5Writer& part) const override {
    if (task.round == 0) return cut(files_[task.index].path, part);
    const auto shard =
        request_.folder / fmt::format("{:05}-{:06}.conllu.zst", task.args[0], task.args[1]);
    if (exists_now(shard)) return part.write("counts", count_shard(shard));
    const TemporaryFolder scratch;
    const auto output = scratch / "the parser's output";
    parser_.parse(artifact().part(task.args[0]).read_strings(fmt::format("batch-{}", task.args[1])),
                  output);
    part.write("counts", count_shard(output));  // first, so that a malformed shard is never kept
    confirm_task_sources();
    write_file(shard, compress_zstd(read_file(output)));
  }

  bool reads(const Task& task, const std::filesystem::path& file) const override {
    if (task.round == 0) return file == files_[task.index].path;
    return !texts_.contains(file);  // the parser's own files
  }

  void finish(H5Writer& result) const override {
    std::array<std::int64_t, 3> totals{};
    const std::size_t shards = artifact().parts(1);
    for (std::size_t i = 0; i < shards; ++i) {
      const auto counts = artifact().part(i, 1).read<std::int64_t>("counts");
      for (std::size_t k = 0; k < totals.size(); ++k) totals[k] += counts[k];
    }
    result.set_integer("shards", static_cast<std::int64_t>(shards));
    result.set_integer("sentences", totals[0]);
    result.set_integer("tokens", totals[1]);
    result.set_integer("failures", totals[2]);
  }

  Estimate estimate() const override {
    constexpr double kParagraphBytes = 500, kHeldBytesPerByte = 14;  // CoNLL-U, twice
    double bytes = 0;
    for (const Source& file : files_) bytes += static_cast<double>(file.bytes);
    const double batch = std::min(bytes, kParagraphBytes * static_cast<double>(batch_));
    return {.memory = std::max(parser_bytes_, kHeldBytesPerByte * batch),
            .disk = 2 * bytes,
            .seconds = bytes / 5e4};
  }

 private:
  void claim_folder() const {
    const auto record = request_.folder / "parser.txt";
    const std::string claim = fmt::format("{} {}\n", to_hex(digest()), parser_.version);
    if (exists_now(record)) {
      const std::string earlier = read_file(record);
      if (earlier == claim) return;
      if (earlier.find_first_not_of("0123456789abcdef") != claim.find(' '))
        throw InputError({record}, "is not syntagma's, and would be replaced",
                         "choose another folder");
    }
    for (const auto& entry : std::filesystem::directory_iterator(request_.folder)) {
      if (!entry.path().native().ends_with(".conllu.zst")) continue;
      throw InputError({request_.folder}, "it has shards of other files, settings or parser",
                       "choose an empty folder");
    }
    write_file(record, claim);
  }

  void cut(const std::filesystem::path& path, H5Writer& part) const {
    Texts texts;
    std::int64_t batches = 0;
    const auto flush = [&] {
      if (!texts.empty()) part.write_strings(fmt::format("batch-{}", batches++), texts);
      texts.clear();
    };
    read_paragraphs(path, request_.options, [&](std::string_view paragraph) {
      texts.push_back(single_spaced(paragraph));
      if (texts.size() == batch_) flush();
    });
    flush();
    part.set_integer("batches", batches);
  }

  std::vector<Source> files_;
  std::set<std::filesystem::path> texts_;
  ShardRequest request_;
  Parser parser_;
  std::size_t batch_;
  double parser_bytes_;
};

}  // namespace

const Stage& plan_shards(Planner& planner, const Texts& files, const RawTextOptions& options,
                         const std::filesystem::path& folder) {
  std::vector<Source> sources;
  for (const auto& file : files) sources.push_back(planner.file(file));
  return planner.stage<ShardStage>(sources, ShardRequest{options, folder});
}

}  // namespace syntagma
