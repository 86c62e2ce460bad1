// Files of format version 1, which every later version must read.
#include <string>

#include "support/program.hpp"
#include "syntagma/engine/results.hpp"

namespace syntagma {
namespace {

std::filesystem::path version_one_job(const std::string& name) {
  const auto jobs = test::source_path("tests/fixtures/format-1/jobs");
  for (const auto& entry : std::filesystem::directory_iterator(jobs)) {
    if (entry.path().filename().native().starts_with(name)) return entry.path();
  }
  throw std::runtime_error("there is no fixture " + name);
}

TEST(FormatVersionOne, TablesAreExported) {
  const auto exported = test::syntagma({"export", version_one_job("verbs")});
  ASSERT_EQ(exported.status, 0) << exported.err;
  EXPECT_TRUE(exported.out.starts_with("run,verbs.model,benchmark,metric,value,"));
  EXPECT_EQ(test::occurrences(exported.out, ",synthetic-senses,spearman,"), 3);
}

TEST(FormatVersionOne, AVerbGivesItsStoredPrediction) {
  const auto job = version_one_job("verbs");
  const ResultTable stored = open_results(job).read_table("predictions");
  const std::string& pair = stored.texts("item").at(0);
  const std::size_t bar = pair.find(" | ");
  const auto asked = test::syntagma({"similarity", job, pair.substr(0, bar), pair.substr(bar + 3),
                                     "--run", stored.texts("run").at(0)});
  ASSERT_EQ(asked.status, 0) << asked.err;
  EXPECT_NEAR(std::stod(asked.out), stored.numbers("predicted").at(0), 1e-4);
}

TEST(FormatVersionOne, ALearnerIsExportedWithItsSupportTrees) {
  const test::Scratch scratch;
  const auto exported = test::syntagma({"export", version_one_job("trees"), "--stage", "learner",
                                        "-o", scratch.path() / "model.h5"});
  ASSERT_EQ(exported.status, 0) << exported.err;
  const H5Reader model(scratch.path() / "model.h5");
  EXPECT_EQ(model.read_strings("classes"), (Texts{"alike", "unlike"}));
  EXPECT_EQ(model.read<std::uint64_t>("support_a/count").at(0), model.shape("svm/support").at(0));
}

}  // namespace
}  // namespace syntagma
