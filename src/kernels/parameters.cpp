// The parameters of kernels.
#include "syntagma/kernels/kernel.hpp"

namespace syntagma {

const Parameters<KernelSettings>& kernel_parameters() {
  using Settings = KernelSettings;
  using Names = std::vector<std::string>;
  static const Parameters<Settings> table{
      {"kind", &Settings::kind},
      {"lambda",
       &Settings::lambda,
       "Decay with a fragment's size; in partial trees, with the children it skips. Above 0.",
       {.read_by = {"tk", "stk0", "stk+1", "dtk", "dstk0", "dstk+1", "cstk0", "cstk+1", "subtree",
                    "partial", "smoothed-partial"},
        .min = 0,
        .max = 1,
        .above_min = true}},
      {"mu",
       &Settings::mu,
       "Decay with a partial tree's size. Above 0.",
       {.read_by = {"partial", "smoothed-partial"}, .min = 0, .max = 1, .above_min = true}},
      {"terminal_factor",
       &Settings::terminal_factor,
       "Weight of a partial tree's leaves.",
       {.read_by = {"partial", "smoothed-partial"}, .min = 0, .max = 1e6}},
      {"threshold",
       &Settings::threshold,
       "In smoothed partial trees, words with a lower cosine do not match.",
       {.read_by = {"smoothed-partial"}, .min = -1, .max = 1}},
      {"leaves",
       &Settings::tags_as_leaves,
       "With \"tags\" a production leaves its word out, so that different words match through "
       "their vectors.",
       {.read_by = {"tk", "stk0", "stk+1", "dtk", "dstk0", "dstk+1", "cstk0", "cstk+1", "subtree",
                    "partial", "wl"},
        .choices =
            [] {
              return Names{"words", "tags"};
            },
        .stored_as = "tags_as_leaves"}},
      {"function_words",
       &Settings::zero_function_words,
       "Function words and punctuation have a \"vector\", given or random, or it is \"zero\". "
       "Numbers keep theirs.",
       {.read_by = {"stk0", "stk+1", "dstk0", "dstk+1", "cstk0", "cstk+1", "smoothed-partial"},
        .choices =
            [] {
              return Names{"vector", "zero"};
            },
        .stored_as = "zero_function_words"}},
      {"as_kelp",
       &Settings::as_kelp,
       "Compute tk, subtree and smoothed-partial as KeLP does.",
       {.read_by = {"tk", "subtree", "smoothed-partial"}}},
      {"dimensions",
       &Settings::dimensions,
       "Length of a distributed tree.",
       {.read_by = {"dtk", "dstk0", "dstk+1", "cstk0", "cstk+1"}, .min = 8, .max = 65536}},
      {"seed",
       &Settings::seed,
       "Seeds distributed trees and the choice of landmarks.",
       {.read_by = {"dtk", "dstk0", "dstk+1", "cstk0", "cstk+1"}, .inherits = "seed"}},
      {"gamma",
       &Settings::gamma,
       "The kernel `text` is exp(gamma (cos - 1)) of two texts' vectors. Above 0.",
       {.read_by = {"text"}, .min = 0, .max = 1000, .above_min = true}},
      {"iterations",
       &Settings::iterations,
       "How often wl joins each node's label with its neighbours'.",
       {.read_by = {"wl"}, .min = 0, .max = 32}},
      {"repeats",
       &Settings::repeats,
       "A compact smoothed tree joins this many vectors, each of `dimensions` numbers.",
       {.read_by = {"cstk0", "cstk+1"}, .min = 1, .max = 256}},
      {"normalize", &Settings::normalize},
  };
  return table;
}

}  // namespace syntagma
