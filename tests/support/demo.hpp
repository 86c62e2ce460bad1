// The synthetic demo data and its jobs, for tests of the whole program.
#pragma once

#include <cstdlib>

#include "support/program.hpp"
#include "syntagma/store/h5.hpp"

namespace syntagma::test {

class DemoJobs : public ::testing::Test {
 protected:
  void SetUp() override {
    ASSERT_EQ(syntagma({"demo-data", data}).status, 0);
    ::setenv("SYNTAGMA_DEMO", data.c_str(), 1);
  }

  /// `syntagma run` of jobs/demo-<half>.toml into `folder`, with each of `overrides` as --set.
  static Words job(const std::string& half, const std::filesystem::path& folder,
                   const Words& overrides = {}) {
    Words words{"run", source_path("jobs/demo-" + half + ".toml"), "--out", folder};
    for (const std::string& assignment : overrides)
      words.insert(words.end(), {"--set", assignment});
    return words;
  }

  /// Every score and prediction, to the last bit.
  static std::string numbers_of(const std::filesystem::path& folder) {
    const Finished scores = syntagma({"export", folder});
    EXPECT_EQ(scores.status, 0) << scores.err;
    return scores.out + syntagma({"export", folder, "--table", "predictions"}).out;
  }

  static ResultTable table_of(const std::filesystem::path& folder, const std::string& name) {
    return H5Reader(folder / "results.h5").read_table(name);
  }

  Scratch scratch;
  const std::filesystem::path data = scratch.path() / "data", out = scratch.path() / "out";
};

}  // namespace syntagma::test
