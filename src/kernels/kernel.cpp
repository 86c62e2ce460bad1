#include "syntagma/kernels/kernel.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "kernels/families.hpp"
#include "syntagma/core/named_rows.hpp"
#include "syntagma/core/weighted_sum.hpp"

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

template <Smoothing kSmoothing>
std::unique_ptr<TreeKernel> compact(const KernelSettings& settings, SharedSpace words) {
  return make_compact_kernel(kSmoothing, settings, std::move(words));
}

template <Composition kComposition>
std::unique_ptr<TreeKernel> composed(const KernelSettings& settings, SharedSpace words) {
  return make_composed_kernel(kComposition, settings, std::move(words));
}

struct NamedKernel {
  std::string_view name;
  Factory make;
  bool reads_vectors = false;
  std::string_view estimates;  ///< the exact kernel, if this one is approximate
};

constexpr NamedKernel kKernels[] = {
    {"tk", exact<FragmentKind::subset, Smoothing::none>},
    {"stk0", exact<FragmentKind::subset, Smoothing::plain>, true},
    {"stk+1", exact<FragmentKind::subset, Smoothing::plus_one>, true},
    {"dtk", distributed<Smoothing::none>, false, "tk"},
    {"dstk0", distributed<Smoothing::plain>, true, "stk0"},
    {"dstk+1", distributed<Smoothing::plus_one>, true, "stk+1"},
    {"subtree", exact<FragmentKind::subtree, Smoothing::none>},
    {"partial", exact<FragmentKind::partial, Smoothing::none>},
    {"smoothed-partial", exact<FragmentKind::partial, Smoothing::plain>, true},
    {"add", composed<Composition::add>, true},
    {"multiply", composed<Composition::multiply>, true},
    {"text", make_text_kernel, true},
    {"wl", make_wl_kernel},
    {"cstk0", compact<Smoothing::plain>, true, "stk0"},
    {"cstk+1", compact<Smoothing::plus_one>, true, "stk+1"},
};

std::vector<WeightedName> parse_kind(std::string_view kind, const Location& where = {}) {
  return parse_weighted_sum(kind, kernel_names(), "kernel", where);
}

}  // namespace

Matrix TreeKernel::features(Trees) const {
  throw InputError("an exact kernel has no explicit features",
                   "use dtk, cstk0, cstk+1, dstk0, dstk+1, add or multiply, or set landmarks for "
                   "Nystrom features");
}

std::vector<std::string> kernel_names() { return names_of(kKernels); }

bool reads_parameter(std::string_view kind, const Parameter<KernelSettings>& parameter) {
  const auto& readers = parameter.rules.read_by;
  return readers.empty() || std::ranges::any_of(parse_kind(kind), [&](const WeightedName& term) {
           return std::ranges::count(readers, kKernels[term.index].name) > 0;
         });
}

unsigned kernel_reads(std::string_view kind, const Location& where) {
  constexpr std::pair<std::string_view, unsigned> kFlags[] = {
      {"lambda", kReadsLambda}, {"mu", kReadsMu},          {"threshold", kReadsThreshold},
      {"leaves", kReadsLeaves}, {"as_kelp", kReadsAsKelp}, {"dimensions", kReadsDimensions}};
  unsigned reads = 0;
  for (const WeightedName& term : parse_kind(kind, where)) {
    if (kKernels[term.index].reads_vectors) reads |= kReadsVectors;
  }
  for (const auto& [name, flag] : kFlags) {
    if (reads_parameter(kind, row_named(kernel_parameters(), name, "parameter"))) reads |= flag;
  }
  return reads;
}

bool is_approximate(std::string_view kind) { return exact_kind(std::string(kind)) != kind; }

std::string exact_kind(std::string kind) {
  auto terms = parse_kind(kind);
  std::ranges::reverse(terms);  // so that a replacement moves no name that is still to come
  for (const auto& [weight, index, begin, end] : terms) {
    if (!kKernels[index].estimates.empty())
      kind.replace(begin, end - begin, kKernels[index].estimates);
  }
  return kind;
}

std::unique_ptr<TreeKernel> make_kernel(const KernelSettings& settings, SharedSpace words) {
  for (const auto& parameter : kernel_parameters()) parameter.check(settings);
  if ((kernel_reads(settings.kind) & kReadsVectors) != 0 && (!words || words->dimensions() == 0)) {
    throw InputError(fmt::format("the kernel {} needs word vectors", settings.kind),
                     "give --vectors, or a [vectors] table in the job");
  }
  const auto terms = parse_kind(settings.kind);
  if (terms.size() == 1 && terms[0].weight == 1) {
    return kKernels[terms[0].index].make(settings, std::move(words));
  }
  double total = 0;
  for (const WeightedName& term : terms) total += term.weight;
  std::vector<KernelTerm> sum;
  for (const WeightedName& term : terms) {
    sum.push_back({term.weight / (settings.normalize ? total : 1),
                   kKernels[term.index].make(settings, words)});
  }
  return make_sum_kernel(std::move(sum));
}

}  // namespace syntagma
