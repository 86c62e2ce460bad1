// Gives each fuzz target its seeds, among which are the inputs that once broke a reader.
#include "fuzz/fuzz.hpp"
#include "support/support.hpp"
#include "syntagma/core/files.hpp"

namespace syntagma::fuzz {
namespace {

void replay(void (*target)(std::string_view), const std::string& name) {
  std::size_t seeds = 0;
  for (const auto& seed : std::filesystem::directory_iterator(FUZZ_SEEDS "/" + name)) {
    EXPECT_NO_THROW(run(target, read_file(seed))) << seed.path();
    ++seeds;
  }
  EXPECT_GT(seeds, 0U);
}

TEST(FuzzSeeds, Text) { replay(text, "text"); }
TEST(FuzzSeeds, Conllu) { replay(conllu, "conllu"); }
TEST(FuzzSeeds, Trees) { replay(trees, "trees"); }
TEST(FuzzSeeds, Words) { replay(words, "words"); }
TEST(FuzzSeeds, Tables) { replay(tables, "tables"); }
TEST(FuzzSeeds, Datasets) { replay(datasets, "datasets"); }
TEST(FuzzSeeds, Phrases) { replay(phrases, "phrases"); }
TEST(FuzzSeeds, Job) { replay(job, "job"); }
TEST(FuzzSeeds, Relations) { replay(relations, "relations"); }
TEST(FuzzSeeds, Rankings) { replay(rankings, "rankings"); }
TEST(FuzzSeeds, Examples) { replay(examples, "examples"); }
TEST(FuzzSeeds, Features) { replay(features, "features"); }

}  // namespace
}  // namespace syntagma::fuzz
