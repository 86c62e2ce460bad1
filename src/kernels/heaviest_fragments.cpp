// The fragments behind a learner's decisions.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "kernels/fragment_kernel.hpp"

namespace syntagma {
namespace {

/// Best-first search over fragments, with a bound on all that can be grown from each. A fragment is
/// grown in breadth-first order only, so it is met once.
class FragmentSearch {
 public:
  /// If there is a `text`, it counts as one more tree, the last.
  FragmentSearch(Trees trees, std::span<const double> weights, const Tree* text,
                 FragmentKernel& kernel)
      : kernel_(kernel), has_text_(text != nullptr), weights_(kernel.scales(trees)) {
    for (std::size_t t = 0; t < trees.size(); ++t) {
      trees_.push_back(&trees[t]);
      weights_[t] *= weights[t];
    }
    if (text != nullptr) {
      trees_.push_back(text);
      weights_.push_back(kernel.scales({text, 1})[0]);
    }
    for (const Tree* tree : trees_) productions_.push_back(kernel.productions(*tree));
  }

  std::vector<Fragment> run(std::size_t count) {
    count_ = count;
    std::map<std::uint64_t, Pattern> roots;
    for (std::uint32_t t = 0; t < trees_.size(); ++t) {
      for (Tree::Node n = 0; n < trees_[t]->size(); ++n) {
        if (!trees_[t]->children(n).empty()) roots[productions_[t][n]].found.push_back({t, n});
      }
    }
    for (auto& [symbol, pattern] : roots) offer(std::move(pattern));

    // Trees that cancel each other can leave exponentially many fragments with a high bound.
    constexpr std::size_t kMostGrown = 100'000, kMostOpenBytes = 400'000'000;
    for (std::size_t grown = 0; !open_.empty() && open_.begin()->first > least_kept(); ++grown) {
      if (grown == kMostGrown || open_bytes_ > kMostOpenBytes) {
        warn({}, "the search for fragments was cut short, so a large one may be missing");
        break;
      }
      open_bytes_ -= open_.begin()->second.bytes();
      grow(open_.extract(open_.begin()).mapped());
    }
    std::vector<Fragment> fragments;
    for (auto& [size, fragment] : best_) fragments.push_back(std::move(fragment));
    sort_by_weight(fragments);
    return fragments;
  }

 private:
  struct Occurrence {
    std::uint32_t tree;
    Tree::Node root;
  };
  /// Expands a child of an earlier expanded node; the root is number 0.
  using Step = std::pair<std::size_t, std::size_t>;
  struct Pattern {
    std::vector<Step> steps;
    std::vector<Occurrence> found;  ///< by tree

    std::size_t bytes() const {
      return 2 * sizeof *this + steps.capacity() * sizeof(Step) +
             found.capacity() * sizeof(Occurrence);
    }
  };

  std::vector<Tree::Node> expanded(const Pattern& pattern, Occurrence at) const {
    std::vector<Tree::Node> nodes{at.root};
    for (const auto& [parent, place] : pattern.steps) {
      nodes.push_back(trees_[at.tree]->children(nodes[parent])[place]);
    }
    return nodes;
  }

  double least_kept() const { return best_.size() < count_ ? 0 : best_.begin()->first; }

  void offer(Pattern pattern) {
    const auto in_text = std::ranges::partition_point(
        pattern.found, [&](Occurrence at) { return !has_text_ || at.tree + 1 < trees_.size(); });
    double gain = 0, loss = 0;
    for (const Occurrence at : std::span(pattern.found.begin(), in_text)) {
      const auto add = [&](double value) { (value > 0 ? gain : loss) += value; };
      if (!has_text_) add(weights_[at.tree]);
      for (const Occurrence own : std::span(in_text, pattern.found.end())) {
        add(weights_[at.tree] * weights_.back() *
            kernel_.similarity(*trees_[at.tree], at.root, *trees_.back(), own.root));
      }
    }
    const double decay = has_text_ ? kernel_.lambda() : std::sqrt(kernel_.lambda());
    const double factor = std::pow(decay, static_cast<double>(pattern.steps.size() + 1));
    if (const double weight = factor * (gain + loss); std::abs(weight) > least_kept()) {
      const Occurrence at = pattern.found.front();
      const auto nodes = expanded(pattern, at);
      best_.emplace(std::abs(weight),
                    Fragment{kernel_.text(*trees_[at.tree], at.root, {nodes.begin(), nodes.end()}),
                             weight, static_cast<std::size_t>(in_text - pattern.found.begin())});
      if (best_.size() > count_) best_.erase(best_.begin());
    }
    const double bound = factor * decay * std::max(gain, -loss);
    if (!(bound > least_kept())) return;
    open_bytes_ += pattern.bytes();
    open_.emplace(bound, std::move(pattern));
  }

  void grow(const Pattern& pattern) {
    std::map<std::pair<Step, std::uint64_t>, std::vector<Occurrence>> grown;
    for (const Occurrence at : pattern.found) {
      const Tree& tree = *trees_[at.tree];
      const auto nodes = expanded(pattern, at);
      for (std::size_t parent = 0; parent < nodes.size(); ++parent) {
        const auto children = tree.children(nodes[parent]);
        for (std::size_t place = 0; place < children.size(); ++place) {
          const Step step{parent, place};
          if (tree.children(children[place]).empty()) continue;
          if (!pattern.steps.empty() && step <= pattern.steps.back()) continue;
          grown[{step, productions_[at.tree][children[place]]}].push_back(at);
        }
      }
    }
    for (auto& [how, found] : grown) {
      Pattern larger{pattern.steps, std::move(found)};
      larger.steps.push_back(how.first);
      offer(std::move(larger));
    }
  }

  FragmentKernel& kernel_;
  bool has_text_;
  std::vector<double> weights_;
  std::vector<const Tree*> trees_;
  std::vector<Symbols> productions_;
  std::size_t count_ = 0, open_bytes_ = 0;
  std::multimap<double, Fragment> best_;
  std::multimap<double, Pattern, std::greater<>> open_;
};

}  // namespace

std::vector<Fragment> heaviest_fragments(Trees trees, std::span<const double> weights,
                                         const KernelSettings& settings, SharedSpace words,
                                         std::size_t count, const Tree* text) {
  if (trees.size() != weights.size()) throw std::logic_error("each tree needs a weight");
  FragmentKernel kernel(settings, std::move(words));
  if (kernel.smoothed() && text == nullptr) {
    throw InputError(
        fmt::format("under {} a fragment's weight depends on its head word", settings.kind),
        "use tk, or ask about one text");
  }
  if (count == 0) return {};
  return FragmentSearch(trees, weights, text, kernel).run(count);
}

}  // namespace syntagma
