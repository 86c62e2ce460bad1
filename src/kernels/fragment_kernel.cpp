#include "kernels/fragment_kernel.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "syntagma/core/linalg.hpp"
#include "syntagma/formats/unicode.hpp"

namespace syntagma {
namespace {

Smoothing checked_smoothing(const KernelSettings& settings, const SharedSpace& space) {
  constexpr std::pair<std::string_view, Smoothing> kListed[] = {
      {"tk", Smoothing::none}, {"stk0", Smoothing::plain}, {"stk+1", Smoothing::plus_one}};
  const std::string kind = exact_kind(lower_case(settings.kind));
  for (const auto& [name, smoothing] : kListed) {
    if (kind != name) continue;
    make_kernel(settings, space);  // refuses bad settings
    return smoothing;
  }
  throw InputError(fmt::format("the fragments of the kernel {} cannot be listed", settings.kind),
                   "use tk, stk0, stk+1 or their distributed forms");
}

}  // namespace

FragmentKernel::FragmentKernel(KernelSettings settings, SharedSpace space)
    : settings_(std::move(settings)),
      space_(std::move(space)),
      smoothing_(checked_smoothing(settings_, space_)),
      words_(space_.get(), smoothing_, settings_.zero_function_words) {}

std::vector<double> FragmentKernel::scales(Trees trees) const {
  if (!settings_.normalize) return std::vector<double>(trees.size(), 1);
  KernelSettings raw = settings_;
  raw.normalize = raw.as_kelp = false;
  auto values =
      make_exact_kernel(FragmentKind::subset, smoothing_, raw, space_)->pairs(trees, trees);
  for (double& value : values) value = Wide(value).inverse_root().to_double();
  return values;
}

double FragmentKernel::similarity(const Tree& a, Tree::Node in_a, const Tree& b, Tree::Node in_b) {
  const std::uint32_t x = words_.add_head(a, in_a), y = words_.add_head(b, in_b);
  return dot(words_.row(x), words_.row(y));
}

std::string FragmentKernel::text(const Tree& tree, Tree::Node root,
                                 const std::set<Tree::Node>& expanded) const {
  std::set<Tree::Node> nodes{root};
  for (const Tree::Node n : expanded) {
    nodes.insert(tree.children(n).begin(), tree.children(n).end());
  }
  Tree fragment;
  for (const Tree::Node n : nodes) {
    const std::size_t children = expanded.contains(n) ? tree.children(n).size() : 0;
    if (tree.is_word(n)) {
      fragment.add_word(settings_.tags_as_leaves ? "_" : tree.label(n), {}, children);
    } else {
      fragment.add_node(tree.label(n), children, 0);
    }
  }
  return to_brackets(fragment);
}

void sort_by_weight(std::vector<Fragment>& fragments) {
  std::ranges::sort(fragments, [](const Fragment& a, const Fragment& b) {
    return std::pair(-std::abs(a.weight), std::string_view(a.text)) <
           std::pair(-std::abs(b.weight), std::string_view(b.text));
  });
}

}  // namespace syntagma
