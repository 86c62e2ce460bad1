// Function words without vectors.
#include "support/support.hpp"
#include "syntagma/kernels/kernel.hpp"
#include "syntagma/syntax/brackets.hpp"

namespace syntagma {
namespace {

double self_kernel(const char* text, const char* kind, bool zero, bool normalize = false) {
  auto space = std::make_shared<Space>(
      Space{StringIndex(std::vector<std::string>{"the::x", "cat::n"}), Matrix(2, 2, {1, 0, 0, 1})});
  const std::vector<Tree> trees{parse_brackets(text)};
  return make_kernel({.kind = kind,
                      .lambda = 1,
                      .dimensions = 16384,
                      .normalize = normalize,
                      .zero_function_words = zero},
                     space)
      ->gram(trees, trees)(0, 0);
}

TEST(FunctionWords, CountOnlyAsStructureWhenTheirVectorsAreZero) {
  // One fragment is headed by "the", and five by "cat".
  const char* const phrase = "(NP (DT the) (NN cat))";
  EXPECT_NEAR(self_kernel(phrase, "stk0", false), 6, 1e-5);
  EXPECT_NEAR(self_kernel(phrase, "stk0", true), 5, 1e-5);
  EXPECT_NEAR(self_kernel(phrase, "stk+1", true), 11, 1e-5);
  EXPECT_NEAR(self_kernel(phrase, "dstk0", true), 5, 0.3);
  EXPECT_NEAR(self_kernel("(NP (CD two) (NN cat))", "stk0", true), 6, 1e-5);
}

TEST(FunctionWords, AloneGiveAKernelOfZeroAndNotNan) {
  for (const char* kind : {"stk0", "dstk0"}) {
    EXPECT_EQ(self_kernel("(NP (DT the) (. .))", kind, true, true), 0) << kind;
  }
}

}  // namespace
}  // namespace syntagma
