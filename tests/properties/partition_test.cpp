// However the work is divided, the result is the same.
#include <fmt/core.h>

#include <map>

#include "properties/property.hpp"
#include "support/demo.hpp"
#include "syntagma/core/files.hpp"
#include "syntagma/corpus/demo.hpp"
#include "syntagma/engine/execute.hpp"
#include "syntagma/job/job.hpp"
#include "syntagma/stages/corpus/triples.hpp"
#include "syntagma/vectors/contexts.hpp"

namespace syntagma::test {
namespace {

using Cooccurrences = std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t>;
using WordLists = std::vector<std::vector<WordId>>;

Cooccurrences count_plainly(const WordLists& sentences, std::size_t window) {
  Cooccurrences counts;
  for (const auto& words : sentences) {
    for (std::size_t i = 0; i < words.size(); ++i) {
      for (std::size_t j = 0; j < words.size(); ++j) {
        const bool near = window == 0 || std::max(i, j) - std::min(i, j) <= window;
        if (near && words[i] != words[j]) ++counts[{words[i], words[j]}];
      }
    }
  }
  return counts;
}

TEST(Partitions, CountsAddUpToThoseOfTheWholeCorpus) {
  for_all(100, [] {
    const std::vector<std::uint32_t> ids{0, 1, 2, 3, 4, 5};  // each word is a row and a column
    WordLists sentences(draw(1, 8));
    for (auto& words : sentences) {
      for (std::size_t n = draw(1, 9); n > 0; --n) words.push_back(draw_from(ids));
    }
    const std::size_t window = draw(0, 3);
    const std::vector<std::size_t> cuts = draw_cuts(sentences.size());
    std::vector<ContextIndex> indexes;
    for (std::size_t p = 0; p + 1 < cuts.size(); ++p) {
      ContextIndexer indexer(ids, ids.size(), ids, window);
      for (std::size_t s = cuts[p]; s < cuts[p + 1]; ++s) {
        indexer.add_sentence(sentences[s]);
        for (std::size_t i = 0; i < sentences[s].size(); ++i)
          indexer.add_occurrence(sentences[s][i], i);
      }
      indexes.push_back(std::move(indexer).finish().index);
    }
    const std::size_t early = draw(0, indexes.size());
    const SparseCounts sum =
        add_counts(add_counts({}, std::span(indexes).first(early), ids, ids.size()),
                   std::span(indexes).subspan(early), ids, ids.size());
    Cooccurrences found;
    for (std::uint32_t row = 0; row < sum.rows(); ++row) {
      for (auto k = sum.starts[row]; k < sum.starts[row + 1]; ++k)
        found[{row, sum.columns[k]}] = sum.values[k];
    }
    require_equal(found, count_plainly(sentences, window), "the counts");
  });
}

/// The vocabulary, the sentences and the triples that a job finds in some files, a line for each.
Texts corpus_as_read(const std::filesystem::path& files, std::size_t piece_bytes) {
  const Job job = parse_job(
      fmt::format(
          "corpus = {{ files = '{}', piece_bytes = {} }}\n"
          "triples = {{ patterns = 'rich', min_count = 1, min_noun_count = 1, per_verb = 5 }}",
          files.native(), piece_bytes),
      "job.toml");
  const Stage *corpus = nullptr, *triples = nullptr;
  const auto plan = [&](Planner& planner) {
    corpus = &plan_corpus(planner);
    triples = &plan_triples(planner, {});
  };
  Texts lines;
  const auto describe = [&] {
    const auto words = load_vocabulary(corpus->artifact());
    for (WordId w = 0; w < words->size(); ++w)
      lines.push_back(
          fmt::format("{} {} {}", words->words[w], words->counts[w], words->documents[w]));
    const std::size_t partitions = load_corpus_summary(corpus->artifact()).partition_tokens.size();
    for (std::size_t p = 0; p < partitions; ++p) {
      const Sentences sentences = load_sentences(corpus->artifact(), p);
      for (std::size_t s = 0; s < sentences.size(); ++s) {
        std::string& line = lines.emplace_back();
        for (const WordId word : sentences[s]) line += std::to_string(word) + " ";
      }
    }
    const auto set = load_triples(triples->artifact());
    for (std::size_t row = 0; row < set->rows.size(); ++row)
      lines.push_back(fmt::format("{} {}", set->label(row), set->rows[row].count));
  };
  run_stages(World(), files.parent_path() / "result", job.settings, plan, describe);
  return lines;
}

TEST(Partitions, ACorpusInAnyFilesAndPiecesHasTheSameWordsSentencesAndTriples) {
  for_all(4, [] {
    const Scratch scratch;
    write_demo_data(scratch.path(), draw(100, 300), draw_seed());
    const std::string text = read_file(scratch.path() / "corpus-0.conllu");
    std::size_t begin = 0, files = 0;
    for (const std::size_t cut : draw_cuts(text.size() - 2)) {
      const std::size_t end = text.find("\n\n", cut) + 2;
      if (end > begin)
        scratch.write(fmt::format("cut-{}", files++), text.substr(begin, end - begin));
      begin = end;
    }
    const Texts whole = corpus_as_read(scratch.path() / "corpus-0.conllu", 1 << 20);
    require_equal(whole.size() > 50, true, "there is something to compare");
    require_equal(corpus_as_read(scratch.path() / "cut-*", draw(1024, 4096)), whole, "the corpus");
  });
}

using Ranks = DemoJobs;

TEST_F(Ranks, AnyJobInAnyShardsOnAnyRanksGivesTheSameBits) {
  for_all(2, [&] {
    std::filesystem::remove_all(out);
    const Words overrides{fmt::format("seed={}", draw_seed()),
                          fmt::format("vectors.dimensions={}", draw(3, 12)),
                          fmt::format("corpus.piece_bytes={}", draw(100'000, 900'000)),
                          draw_from<std::string>({"vectors.method=count", "vectors.method=pv"})};
    const auto half = draw_from<std::string>({"verbs", "trees"});
    Words shard = job(half, out / "spread", overrides);
    shard.insert(shard.end(), {"--shard", fmt::format("{}/3", draw(0, 2))});
    for (const Finished& run :
         {syntagma(job(half, out / "alone", overrides)), syntagma(shard),
          syntagma(job(half, out / "spread", overrides), static_cast<int>(draw(2, 5)))}) {
      require_equal(run.status, 0, run.err);
    }
    require_equal(numbers_of(out / "spread") == numbers_of(out / "alone"), true, half);
  });
}

}  // namespace
}  // namespace syntagma::test
