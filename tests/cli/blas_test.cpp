// $SYNTAGMA_OPENMP_BLAS is a folder with OpenBLAS built for OpenMP, which `./bootstrap extras`
// gets.
#include "support/demo.hpp"

namespace syntagma::test {
namespace {

using AnyBlas = DemoJobs;

TEST_F(AnyBlas, OpenMpThreadsAreNeverStartedAndChangeNoBit) {
  const char* const folder = std::getenv("SYNTAGMA_OPENMP_BLAS");
  if (folder == nullptr) GTEST_SKIP() << "SYNTAGMA_OPENMP_BLAS is not set";
  const auto numbers = [&](int threads, int ranks) {
    const auto results = scratch.path() / ("out" + std::to_string(threads));
    // OpenMP says on standard error that it is loaded, and names the threads of each team.
    Words command{"env",
                  std::string("LD_LIBRARY_PATH=") + folder,
                  "OMP_DISPLAY_ENV=true",
                  "OMP_DISPLAY_AFFINITY=true",
                  "OMP_AFFINITY_FORMAT=a team of threads",
                  "OMP_NUM_THREADS=" + std::to_string(threads)};
    for (const auto& word : command_of(job("verbs", results, {"vectors.dimensions=100"}), ranks))
      command.push_back(word);
    const Finished run = Process(command).wait();
    EXPECT_EQ(run.status, 0) << run.err;
    EXPECT_GT(occurrences(run.err, "OPENMP DISPLAY"), 0U);
    EXPECT_EQ(occurrences(run.err, "\na team of threads"), 0U);
    return numbers_of(results);
  };
  const std::string alone = numbers(1, 0);
  EXPECT_EQ(numbers(4, 0), alone);
  EXPECT_EQ(numbers(2, 2), alone);
}

}  // namespace
}  // namespace syntagma::test
