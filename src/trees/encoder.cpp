#include "trees/encoder.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_map>

#include "syntagma/core/linalg.hpp"
#include "syntagma/core/random.hpp"
#include "syntagma/core/simd.hpp"
#include "trees/convolution.hpp"
#include "trees/symbols.hpp"
#include "trees/wide.hpp"

namespace syntagma {
namespace {

float power_of_two(std::int64_t exponent) {
  return static_cast<float>(Wide(1, exponent).to_double());
}

SYNTAGMA_VECTORIZED float sum_of_squares(const float* v, std::size_t size) {
  float sum = 0;
#pragma omp simd reduction(+ : sum)
  for (std::size_t i = 0; i < size; ++i) sum += v[i] * v[i];
  return sum;
}

/// A vector's sum survives shuffling and multiplies under convolution, so it is made zero.
SYNTAGMA_VECTORIZED void center_and_normalize(float* v, std::size_t size) {
  float sum = 0, squares = 0;
#pragma omp simd reduction(+ : sum, squares)
  for (std::size_t i = 0; i < size; ++i) {
    sum += v[i];
    squares += v[i] * v[i];
  }
  const float mean = sum / static_cast<float>(size);
  const float scale = 1 / std::sqrt(squares - sum * mean);
  for (std::size_t i = 0; i < size; ++i) v[i] = (v[i] - mean) * scale;
}

/// Encodes a list of trees, each distinct subtree once.
class Encoder {
 public:
  Encoder(Trees trees, const KernelSettings& settings)
      : settings_(settings), convolution_(settings.dimensions, settings.seed) {
    for (const Tree& tree : trees) {
      for (const std::uint64_t symbol : subtree_symbols(tree, labels_of(tree))) {
        ++subtrees_[symbol].uses_left;
      }
    }
  }

  void append(const Tree& tree, WordTable& words, FactoredTrees& out) {
    const Symbols labels = labels_of(tree);
    const Symbols symbols = subtree_symbols(tree, labels);
    std::vector<Subtree*> nodes(tree.size());
    std::map<std::uint32_t, std::vector<Tree::Node>> headed_by;
    std::int64_t exponent = 0;
    for (Tree::Node n = 0; n < tree.size(); ++n) {
      nodes[n] = &subtrees_.at(symbols[n]);
      nodes[n]->label = labels[n];
      if (tree.children(n).empty()) continue;
      if (nodes[n]->sigma.empty()) compose(*nodes[n], tree.children(n), nodes);
      exponent = std::max(exponent, nodes[n]->exponent);
      headed_by[words.add(tree.head_key(n))].push_back(n);
    }

    for (const auto& [word, headed] : headed_by) {
      std::uint64_t name = combine(word, static_cast<std::uint64_t>(exponent));
      for (const Tree::Node n : headed) name = combine(name, symbols[n]);
      const auto [term, is_new] = terms_.emplace(name, static_cast<std::uint32_t>(out.word.size()));
      out.members.push_back(term->second);
      if (!is_new) continue;
      out.word.push_back(word);
      out.sigma.resize(out.sigma.size() + out.dimensions);
      for (const Tree::Node n : headed) {
        add_scaled(std::span(out.sigma).last(out.dimensions),
                   power_of_two(nodes[n]->exponent - exponent), nodes[n]->sigma);
      }
    }
    out.starts.push_back(out.members.size());
    out.exponent.push_back(exponent);

    for (Tree::Node n = 0; n < tree.size(); ++n) {
      if (--nodes[n]->uses_left == 0) subtrees_.erase(symbols[n]);
    }
  }

 private:
  using Spectrum = ShuffledConvolution::Spectrum;

  struct Subtree {
    std::size_t uses_left = 0;
    std::uint64_t label = 0;
    std::vector<float> sigma;   ///< empty for a leaf
    std::int64_t exponent = 0;  ///< the true sigma is 2^exponent times this one
    Spectrum as_child;          ///< of s + sigma, divided by 2^max(exponent, 0)
  };

  struct Label {
    Spectrum as_parent, as_child;
  };

  Symbols labels_of(const Tree& tree) const {
    return label_symbols(tree, settings_.tags_as_leaves);
  }

  std::vector<float> random_vector(std::uint64_t symbol) const {
    constexpr std::size_t kPerDraw = 4;
    Random random(settings_.seed, "tree-label", symbol);
    std::vector<float> v((settings_.dimensions + kPerDraw - 1) / kPerDraw * kPerDraw);
    for (std::size_t i = 0; i < v.size(); i += kPerDraw) {
      const std::uint64_t bits = random.next();
      for (std::size_t k = 0; k < kPerDraw; ++k)
        v[i + k] = static_cast<std::int16_t>(bits >> (16 * k));
    }
    v.resize(settings_.dimensions);
    center_and_normalize(v.data(), v.size());
    return v;
  }

  const Label& label(std::uint64_t symbol) {
    Label& found = labels_[symbol];
    if (found.as_parent.empty()) {
      const std::vector<float> vector = random_vector(symbol);
      convolution_.left(vector, found.as_parent);
      convolution_.right(vector, found.as_child);
    }
    return found;
  }

  /// Valid until the next call.
  const Spectrum& as_child(Subtree& node) {
    if (!node.as_child.empty()) return node.as_child;
    // Most subtrees occur once, and one buffer for all of those stays in the cache.
    Spectrum& spectrum = node.uses_left > 1 ? node.as_child : once_;
    if (node.sigma.empty()) {
      convolution_.right(random_vector(node.label), spectrum);
      return spectrum;
    }
    convolution_.right(node.sigma, spectrum);
    if (node.exponent < 0) {
      for (float& x : spectrum) x *= power_of_two(node.exponent);
    }
    add_scaled(spectrum, power_of_two(-std::max<std::int64_t>(node.exponent, 0)),
               label(node.label).as_child);
    return spectrum;
  }

  // sigma(n) = sqrt(lambda) (((s_n (*) x_1) (*) x_2) ... (*) x_k), with x_i = s_ci + sigma(c_i)
  void compose(Subtree& node, std::span<const Tree::Node> children,
               const std::vector<Subtree*>& nodes) {
    node.sigma.resize(settings_.dimensions);
    for (std::size_t i = 0; i < children.size(); ++i) {
      Subtree& child = *nodes[children[i]];
      if (i > 0) convolution_.left(node.sigma, so_far_);
      convolution_.convolve(i > 0 ? so_far_ : label(node.label).as_parent, as_child(child),
                            i > 0 ? 1 : static_cast<float>(std::sqrt(settings_.lambda)),
                            node.sigma);
      node.exponent += std::max<std::int64_t>(child.exponent, 0);
      keep_in_range(node);
    }
  }

  static void keep_in_range(Subtree& node) {
    constexpr int kMostBits = 20;
    int bits = 0;
    std::frexp(sum_of_squares(node.sigma.data(), node.sigma.size()), &bits);
    if (std::abs(bits) <= kMostBits) return;
    const float factor = power_of_two(-bits / 2);
    for (float& x : node.sigma) x *= factor;
    node.exponent += bits / 2;
  }

  const KernelSettings& settings_;
  ShuffledConvolution convolution_;
  std::unordered_map<std::uint64_t, Subtree> subtrees_;
  std::unordered_map<std::uint64_t, Label> labels_;
  std::unordered_map<std::uint64_t, std::uint32_t> terms_;
  Spectrum so_far_, once_;
};

}  // namespace

FactoredTrees encode_trees(Trees trees, const KernelSettings& settings, WordTable& words) {
  FactoredTrees out{settings.dimensions};
  // Pages that are reserved and never used cost nothing, while growing would copy everything.
  std::size_t most_terms = trees.size();
  for (const Tree& tree : trees) most_terms += words.width() > 1 ? tree.words().size() : 0;
  out.sigma.reserve(most_terms * out.dimensions);
  Encoder encoder(trees, settings);
  for (const Tree& tree : trees) encoder.append(tree, words, out);
  return out;
}

}  // namespace syntagma
