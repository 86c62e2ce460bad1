#include "syntagma/kernels/kernel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>

#include "kernels/families.hpp"
#include "syntagma/core/error.hpp"

namespace syntagma {
namespace {

using Factory = std::unique_ptr<TreeKernel> (*)(const KernelSettings&, SharedSpace);

template <FragmentKind kKind, Smoothing kSmoothing>
std::unique_ptr<TreeKernel> exact(const KernelSettings& settings, SharedSpace words) {
  return make_exact_kernel(kKind, kSmoothing, settings, std::move(words));
}

template <Smoothing kSmoothing>
std::unique_ptr<TreeKernel> distributed(const KernelSettings& settings, SharedSpace words) {
  return make_distributed_kernel(kSmoothing, settings, std::move(words));
}

template <Composition kComposition>
std::unique_ptr<TreeKernel> composed(const KernelSettings& settings, SharedSpace words) {
  return make_composed_kernel(kComposition, settings, std::move(words));
}

struct NamedKernel {
  std::string_view name;
  unsigned reads;
  Factory make;
};

constexpr unsigned kStructure = kReadsLambda | kReadsLeaves;
constexpr unsigned kSmoothed = kStructure | kReadsVectors;

constexpr NamedKernel kKernels[] = {
    {"tk", kStructure | kReadsAsKelp, exact<FragmentKind::subset, Smoothing::none>},
    {"stk0", kSmoothed, exact<FragmentKind::subset, Smoothing::plain>},
    {"stk+1", kSmoothed, exact<FragmentKind::subset, Smoothing::plus_one>},
    {"dtk", kStructure | kReadsDimensions, distributed<Smoothing::none>},
    {"dstk0", kSmoothed | kReadsDimensions, distributed<Smoothing::plain>},
    {"dstk+1", kSmoothed | kReadsDimensions, distributed<Smoothing::plus_one>},
    {"subtree", kStructure | kReadsAsKelp, exact<FragmentKind::subtree, Smoothing::none>},
    {"partial", kStructure | kReadsMu, exact<FragmentKind::partial, Smoothing::none>},
    {"smoothed-partial", kReadsLambda | kReadsMu | kReadsThreshold | kReadsVectors | kReadsAsKelp,
     exact<FragmentKind::partial, Smoothing::plain>},
    {"add", kReadsVectors, composed<Composition::add>},
    {"multiply", kReadsVectors, composed<Composition::multiply>},
};

struct WeightedKernel {
  double weight;
  const NamedKernel* kernel;
};

/// Reads "[weight [*]] name + ...". It matches whole names, since some have a plus in them.
std::vector<WeightedKernel> parse_kind(std::string_view kind, const Location& where = {}) {
  std::string text;
  for (const unsigned char c : kind) {
    if (c != ' ' && c != '*') text += static_cast<char>(std::tolower(c));
  }
  std::vector<WeightedKernel> terms;
  for (std::string_view rest = text;; rest.remove_prefix(1)) {
    WeightedKernel term{1, nullptr};
    const char* const end =
        std::from_chars(rest.data(), rest.data() + rest.size(), term.weight).ptr;
    rest.remove_prefix(static_cast<std::size_t>(end - rest.data()));
    for (const NamedKernel& kernel : kKernels) {
      if (!rest.starts_with(kernel.name)) continue;
      const std::string_view after = rest.substr(kernel.name.size());
      if (after.empty() || after.front() == '+') term.kernel = &kernel;
    }
    if (term.kernel == nullptr) {
      throw InputError(where, fmt::format("\"{}\" is not a kernel or a sum of kernels", kind),
                       suggest(rest, kernel_names()));
    }
    if (!(term.weight > 0) || !std::isfinite(term.weight)) {
      throw InputError(where, fmt::format("a weight in \"{}\" is not a positive number", kind),
                       "write a sum as \"0.7 stk+1 + 0.3 add\"");
    }
    terms.push_back(term);
    rest.remove_prefix(term.kernel->name.size());
    if (rest.empty()) return terms;
  }
}

void check_settings(const KernelSettings& settings, const Space* words) {
  const auto require = [](bool holds, std::string_view name, double value, std::string_view range) {
    if (holds) return;
    throw InputError(fmt::format("the kernel's {} is {}", name, value),
                     fmt::format("give a number {}", range));
  };
  const auto decay = [](double value) { return value > 0 && value <= 1; };
  require(decay(settings.lambda), "lambda", settings.lambda, "above 0 and at most 1");
  require(decay(settings.mu), "mu", settings.mu, "above 0 and at most 1");
  require(settings.terminal_factor >= 0 && settings.terminal_factor <= 1e6, "terminal factor",
          settings.terminal_factor, "from 0 to 1000000");
  require(std::abs(settings.threshold) <= 1, "threshold", settings.threshold, "from -1 to 1");
  require(settings.dimensions >= 8 && settings.dimensions <= 65536, "dimension",
          static_cast<double>(settings.dimensions), "from 8 to 65536");
  if ((kernel_reads(settings.kind) & kReadsVectors) != 0 &&
      (words == nullptr || words->dimensions() == 0)) {
    throw InputError(fmt::format("the kernel {} needs word vectors", settings.kind),
                     "give --vectors, or a [vectors] table in the job");
  }
}

}  // namespace

Matrix TreeKernel::features(Trees) const {
  throw InputError(
      "an exact kernel has no explicit features",
      "use dtk, dstk0, dstk+1, add or multiply, or set landmarks for Nystrom features");
}

std::vector<std::string> kernel_names() {
  std::vector<std::string> names;
  for (const NamedKernel& kernel : kKernels) names.emplace_back(kernel.name);
  return names;
}

unsigned kernel_reads(std::string_view kind, const Location& where) {
  unsigned reads = 0;
  for (const WeightedKernel& term : parse_kind(kind, where)) reads |= term.kernel->reads;
  return reads;
}

std::string exact_kind(std::string kind) {
  for (const char* distributed : {"dtk", "dstk"}) {
    for (std::size_t at; (at = kind.find(distributed)) != std::string::npos;) kind.erase(at, 1);
  }
  return kind;
}

std::unique_ptr<TreeKernel> make_kernel(const KernelSettings& settings, SharedSpace words) {
  check_settings(settings, words.get());
  const auto terms = parse_kind(settings.kind);
  if (terms.size() == 1 && terms[0].weight == 1) {
    return terms[0].kernel->make(settings, std::move(words));
  }
  double total = 0;
  for (const WeightedKernel& term : terms) total += term.weight;
  std::vector<KernelTerm> sum;
  for (const WeightedKernel& term : terms) {
    sum.push_back(
        {term.weight / (settings.normalize ? total : 1), term.kernel->make(settings, words)});
  }
  return make_sum_kernel(std::move(sum));
}

}  // namespace syntagma
