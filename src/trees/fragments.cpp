#include "syntagma/trees/fragments.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "syntagma/core/error.hpp"
#include "syntagma/core/linalg.hpp"
#include "syntagma/formats/unicode.hpp"
#include "trees/kernels.hpp"
#include "trees/symbols.hpp"

namespace syntagma {
namespace {

/// What both searches need of a kernel.
class FragmentKernel {
 public:
  FragmentKernel(KernelSettings settings, SharedSpace space)
      : settings_(std::move(settings)),
        space_(std::move(space)),
        smoothing_(smoothing_of(lower_case(settings_.kind))),
        words_(checked_space(), smoothing_) {}

  double lambda() const { return settings_.lambda; }
  bool smoothed() const { return smoothing_ != Smoothing::none; }

  Symbols productions(const Tree& tree) const {
    return production_symbols(tree, label_symbols(tree, settings_.tags_as_leaves));
  }

  /// What normalizing multiplies each tree by.
  std::vector<double> scales(Trees trees) const {
    if (!settings_.normalize) return std::vector<double>(trees.size(), 1);
    KernelSettings raw = settings_;
    raw.normalize = raw.as_kelp = false;
    auto values =
        make_exact_kernel(FragmentKind::subset, smoothing_, raw, space_)->pairs(trees, trees);
    for (double& value : values) value = Wide(value).inverse_root().to_double();
    return values;
  }

  double similarity(const std::string& a, const std::string& b) {
    const std::uint32_t x = words_.add(a), y = words_.add(b);
    return dot(words_.row(x), words_.row(y));
  }

  /// The fragment at `root` in which just the nodes `expanded` have their children.
  std::string text(const Tree& tree, Tree::Node root, const std::set<Tree::Node>& expanded) const {
    std::set<Tree::Node> nodes{root};
    for (const Tree::Node n : expanded)
      nodes.insert(tree.children(n).begin(), tree.children(n).end());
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

 private:
  static Smoothing smoothing_of(const std::string& kind) {
    if (kind == "tk" || kind == "dtk") return Smoothing::none;
    if (kind == "stk0" || kind == "dstk0") return Smoothing::plain;
    if (kind == "stk+1" || kind == "dstk+1") return Smoothing::plus_one;
    throw InputError(fmt::format("the fragments of the kernel {} cannot be listed", kind),
                     "use tk, stk0, stk+1 or their distributed forms");
  }

  const Space* checked_space() const {
    make_kernel(settings_, space_);  // refuses bad settings
    return space_.get();
  }

  KernelSettings settings_;
  SharedSpace space_;
  Smoothing smoothing_;
  WordTable words_;
};

void sort_by_weight(std::vector<Fragment>& fragments) {
  std::ranges::sort(fragments, [](const Fragment& a, const Fragment& b) {
    return std::pair(-std::abs(a.weight), std::string_view(a.text)) <
           std::pair(-std::abs(b.weight), std::string_view(b.text));
  });
}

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
    constexpr std::size_t kMostGrown = 100'000;
    for (std::size_t grown = 0; !open_.empty() && open_.begin()->first > least_kept(); ++grown) {
      if (grown == kMostGrown) {
        warn({}, "the search for fragments was cut short, so a large one may be missing");
        break;
      }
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
            kernel_.similarity(trees_[at.tree]->head_key(at.root),
                               trees_.back()->head_key(own.root)));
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
    if (bound > least_kept()) open_.emplace(bound, std::move(pattern));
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
  std::size_t count_ = 0;
  std::multimap<double, Fragment> best_;
  std::multimap<double, Pattern, std::greater<>> open_;
};

}  // namespace

std::vector<Fragment> shared_fragments(const Tree& a, const Tree& b, const KernelSettings& settings,
                                       SharedSpace words) {
  FragmentKernel kernel(settings, std::move(words));
  const double scale = kernel.scales({&a, 1})[0] * kernel.scales({&b, 1})[0];
  const Symbols left = kernel.productions(a), right = kernel.productions(b);
  const auto match = [&](Tree::Node x, Tree::Node y) {
    return left[x] == right[y] && !a.children(x).empty();
  };

  // Each matching pair lies in one largest fragment. Parents come first here, and claim theirs.
  std::set<std::pair<Tree::Node, Tree::Node>> claimed;
  std::map<std::string, Fragment> fragments;
  for (Tree::Node x = a.size(); x-- > 0;) {
    for (Tree::Node y = 0; y < b.size(); ++y) {
      if (!match(x, y) || claimed.erase({x, y}) > 0) continue;
      struct Pair {
        Tree::Node x, y;
        std::size_t parent;
        double delta;
      };
      std::vector<Pair> pairs{{x, y, 0, kernel.lambda()}};
      std::set<Tree::Node> expanded;
      for (std::size_t p = 0; p < pairs.size(); ++p) {
        expanded.insert(pairs[p].x);
        const auto xs = a.children(pairs[p].x), ys = b.children(pairs[p].y);
        for (std::size_t c = 0; c < xs.size(); ++c) {
          if (!match(xs[c], ys[c])) continue;
          claimed.insert({xs[c], ys[c]});
          pairs.push_back({xs[c], ys[c], p, kernel.lambda()});
        }
      }
      std::string text = kernel.text(a, x, expanded);
      if (kernel.smoothed() && a.head_key(x) != b.head_key(y)) {
        text += fmt::format("  {} ~ {}", a.head_key(x), b.head_key(y));
      }
      Fragment& fragment = fragments.try_emplace(text, Fragment{text}).first->second;
      ++fragment.count;
      for (std::size_t p = pairs.size(); p-- > 0;) {
        const Pair& pair = pairs[p];
        fragment.weight += require_finite(scale * pair.delta) *
                           kernel.similarity(a.head_key(pair.x), b.head_key(pair.y));
        if (p > 0) pairs[pair.parent].delta *= 1 + pair.delta;
      }
    }
  }
  std::vector<Fragment> sorted;
  for (auto& [text, fragment] : fragments) sorted.push_back(std::move(fragment));
  sort_by_weight(sorted);
  return sorted;
}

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
