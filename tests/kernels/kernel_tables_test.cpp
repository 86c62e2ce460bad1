// The tables of kernels and of their parameters.
#include "support/support.hpp"
#include "syntagma/kernels/kernel.hpp"
#include "syntagma/syntax/brackets.hpp"

namespace syntagma {
namespace {

TEST(KernelTable, AParameterNamesOnlyKernelsThatExist) {
  for (const auto& parameter : kernel_parameters()) {
    for (const auto name : parameter.rules.read_by)
      EXPECT_TRUE(reads_parameter(name, parameter)) << name;
  }
  EXPECT_EQ(kernel_reads("add + dtk"),
            kReadsVectors | kReadsLambda | kReadsLeaves | kReadsDimensions);
}

TEST(KernelTable, KnowsWhatEachApproximationEstimates) {
  EXPECT_EQ(exact_kind("0.7 dstk+1+1 add + 2*dtk"), "0.7 stk+1+1 add + 2*tk");
  EXPECT_TRUE(is_approximate("add + dstk0"));
  EXPECT_FALSE(is_approximate("add + stk0"));
}

TEST(KernelTable, ASumMayHaveExponentsStarsAndZeroWeights) {
  const std::vector trees{parse_brackets("(NN dog)", {})};
  const auto kernel =
      make_kernel({.kind = "1e+1 * TK + 0 add + .5tk", .lambda = 1e-9, .normalize = false});
  EXPECT_DOUBLE_EQ(kernel->pairs(trees, trees)[0], 10.5e-9);
  EXPECT_TRUE(test::refuses([] { make_kernel({"1e999 tk"}); }, {"weight"}));
  EXPECT_TRUE(test::refuses([] { make_kernel({"0 tk"}); }, {"every weight"}));
}

TEST(ZeroVector, HasCosineZeroInEveryKernel) {
  const std::vector trees{parse_brackets("(NN nil)", {}), parse_brackets("(NN one)", {})};
  const auto space = [](float nil) {
    return std::make_shared<Space>(Space{StringIndex(std::vector<std::string>{"nil::n", "one::n"}),
                                         Matrix(2, 2, {0, nil, 1, 0})});
  };
  for (const std::string& kind : kernel_names()) {
    if (kind == "text" || kind.starts_with("cstk")) continue;  // not linear, or only on average
    // It is to another word as a vector at right angles is.
    const KernelSettings raw{
        .kind = kind, .threshold = -1, .tags_as_leaves = true, .normalize = false};
    EXPECT_NEAR(make_kernel(raw, space(0))->gram(trees, trees)(0, 1),
                make_kernel(raw, space(1))->gram(trees, trees)(0, 1), 1e-6)
        << kind;
  }
  for (const char* kind : {"stk0", "dstk0", "add", "multiply"}) {
    EXPECT_EQ(make_kernel({kind}, space(0))->gram(trees, trees)(0, 0), 0) << kind;
  }
  const std::vector both{parse_brackets("(NP (NN one) (NN nil))", {})};
  EXPECT_EQ(make_kernel({"multiply"}, space(0))->pairs(both, both)[0], 0);
}

}  // namespace
}  // namespace syntagma
