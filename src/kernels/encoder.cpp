#include "kernels/encoder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/interrupt.hpp"
#include "core/memory.hpp"
#include "kernels/convolution.hpp"
#include "kernels/families.hpp"
#include "kernels/folds.hpp"
#include "kernels/hash_table.hpp"
#include "kernels/wide.hpp"
#include "syntagma/core/linalg.hpp"
#include "syntagma/core/random.hpp"
#include "syntagma/core/simd.hpp"
#include "syntagma/core/units.hpp"

namespace syntagma {
namespace {

float power_of_two(std::int64_t exponent) {
  return exponent == 0 ? 1 : static_cast<float>(Wide(1, exponent).to_double());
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

void draw_label_vector(std::uint64_t seed, std::uint64_t symbol, std::span<float> v) {
  constexpr std::size_t kPerDraw = 4;
  Random random(seed, "tree-label", symbol);
  std::vector<std::int16_t> draws(v.size() + kPerDraw);
  for (std::size_t i = 0; i < v.size(); i += kPerDraw) {
    const std::uint64_t bits = random.next();
    std::memcpy(&draws[i], &bits, sizeof bits);
  }
  std::copy_n(draws.begin(), v.size(), v.begin());
  center_and_normalize(v.data(), v.size());
}

/// Divides a very long or very short vector by a power of two, and returns its exponent. The
/// entries of a convolution are alike in size, so a few of them tell.
int keep_in_range(std::span<float> v) {
  constexpr std::size_t kSample = 32;
  constexpr int kMostBits = 20;
  const auto sample = v.first(std::min(kSample, v.size()));
  int bits = 0;
  std::frexp(dot(sample, sample), &bits);
  if (std::abs(bits) <= kMostBits) return 0;
  const float factor = power_of_two(-bits / 2);
  for (float& x : v) x *= factor;
  return bits / 2;
}

/// Computes the folds in order, and keeps each of their vectors until its last use.
class Encoder {
 public:
  Encoder(std::vector<TreeFold> folds, const KernelSettings& settings)
      : settings_(settings),
        convolution_(settings.dimensions, settings.seed),
        folds_(std::move(folds)) {
    values_.reserve(folds_.size());
  }

  void append(const FoldedTree& tree, FactoredTrees& out) {
    while (values_.size() < tree.folds) compute(folds_[values_.size()]);
    std::int64_t exponent = 0;
    for (const auto& node : tree.nodes) exponent = std::max(exponent, values_[node.fold].exponent);
    for (auto begin = tree.nodes.begin(), end = begin; begin != tree.nodes.end(); begin = end) {
      while (end != tree.nodes.end() && end->word == begin->word) ++end;
      out.members.push_back(term_of({begin, end}, exponent, out));
    }
    out.starts.push_back(out.members.size());
    out.exponent.push_back(exponent);
    for (const auto& node : tree.nodes) release(values_[node.fold].sigma, folds_[node.fold].sums);
  }

 private:
  using Buffer = ShuffledConvolution::Buffer;

  struct Value {
    Buffer sigma{nullptr, nullptr};  ///< for a leaf, its label's vector s
    Buffer left{nullptr, nullptr};   ///< the spectrum of that
    Buffer right{nullptr, nullptr};  ///< of s + sigma, divided by 2^max(exponent, 0)
    std::int64_t exponent = 0;       ///< the true sigma is 2^exponent times this one
  };

  std::span<float> vector(const Buffer& buffer) const {
    return {buffer.get(), settings_.dimensions};
  }
  std::span<float> spectrum(const Buffer& buffer) const {
    return {buffer.get(), convolution_.length()};
  }

  /// The buffer that was freed last, which is still in the cache.
  Buffer take_buffer() {
    if (free_.empty()) return convolution_.allocate();
    Buffer buffer = std::move(free_.back());
    free_.pop_back();
    return buffer;
  }

  /// Counts one use of the buffer, and frees it after the last.
  void release(Buffer& buffer, std::uint32_t& uses_left) {
    if (--uses_left == 0) free_.push_back(std::move(buffer));
  }

  // sigma(n) = sqrt(lambda) (((s_n (*) x_1) (*) x_2) ... (*) x_k), with x_i = s_ci + sigma(c_i)
  void compute(const TreeFold& fold) {
    Value& value = values_.emplace_back(Value{take_buffer()});
    if (fold.is_leaf()) {
      draw_label_vector(settings_.seed, fold.symbol, vector(value.sigma));
    } else {
      Value &prefix = values_[fold.prefix], &child = values_[fold.child];
      const double scale = fold.prefix == fold.label ? std::sqrt(settings_.lambda) : 1;
      convolution_.convolve(prefix.left, child.right, static_cast<float>(scale), value.sigma);
      value.exponent = prefix.exponent + std::max<std::int64_t>(child.exponent, 0) +
                       keep_in_range(vector(value.sigma));
      release(prefix.left, folds_[fold.prefix].lefts);
      release(child.right, folds_[fold.child].rights);
    }
    if (fold.lefts > 0) convolution_.left(value.sigma, value.left = take_buffer());
    if (fold.rights > 0) {
      convolution_.right(value.sigma, value.right = take_buffer());
      if (!fold.is_leaf()) add_label(fold.label, value);
    }
    if (fold.sums == 0) free_.push_back(std::move(value.sigma));
  }

  void add_label(std::uint32_t label, Value& value) {
    if (value.exponent < 0) {
      const float factor = power_of_two(value.exponent);
      for (float& x : spectrum(value.right)) x *= factor;
    }
    add_scaled(spectrum(value.right), power_of_two(-std::max<std::int64_t>(value.exponent, 0)),
               spectrum(values_[label].right));
    release(values_[label].right, folds_[label].rights);
  }

  /// The term of the nodes that one word heads, which is added to `out` if it is new.
  std::uint32_t term_of(std::span<const FoldedTree::Node> nodes, std::int64_t exponent,
                        FactoredTrees& out) {
    std::uint64_t name = combine(nodes.front().word, static_cast<std::uint64_t>(exponent));
    for (const auto& node : nodes) name = combine(name, node.fold);
    const std::uint32_t term = terms_.emplace(name, static_cast<std::uint32_t>(out.word.size()));
    if (term < out.word.size()) return term;
    out.word.push_back(nodes.front().word);
    out.sigma.resize(out.sigma.size() + out.dimensions);
    for (const auto& node : nodes) {
      const Value& value = values_[node.fold];
      add_scaled(std::span(out.sigma).last(out.dimensions), power_of_two(value.exponent - exponent),
                 vector(value.sigma));
    }
    return term;
  }

  const KernelSettings& settings_;
  ShuffledConvolution convolution_;
  std::vector<TreeFold> folds_;
  std::vector<Value> values_;
  std::vector<Buffer> free_;
  HashTable<std::uint32_t> terms_;
};

/// The distinct head words of a tree, each of which gives it a term.
std::size_t count_terms(const FoldedTree& tree) {
  std::size_t terms = 0;
  for (std::size_t n = 0; n < tree.nodes.size(); ++n)
    terms += n == 0 || tree.nodes[n].word != tree.nodes[n - 1].word ? 1 : 0;
  return terms;
}

/// Each subtree that a tree is the first to have is held as a vector and a spectrum, and each of
/// its terms as a vector and a copy.
void require_room(const Tree& tree, std::span<const TreeFold> new_folds, std::size_t terms,
                  std::size_t dimensions) {
  constexpr double kAlwaysFits = 1 << 28;
  std::size_t vectors = 2 * terms;
  for (const TreeFold& fold : new_folds) vectors += fold.sums > 0 ? 2 : 0;
  const auto bytes = static_cast<double>(vectors * dimensions * sizeof(float));
  if (bytes <= kAlwaysFits) return;
  const double limit = std::min(node_memory(), process_memory());
  if (bytes <= limit) return;
  throw InputError(
      fmt::format("{} needs about {} in {} dimensions, and the limit is {}", describe_tree(tree),
                  format_bytes(bytes), dimensions, format_bytes(limit)),
      "split its text, lower kernel.dimensions, or use an exact kernel");
}

void repeat_tree(std::size_t tree, FactoredTrees& out) {
  for (std::size_t m = out.starts[tree]; m < out.starts[tree + 1]; ++m) {
    out.members.push_back(out.members[m]);
  }
  out.starts.push_back(out.members.size());
  out.exponent.push_back(out.exponent[tree]);
}

}  // namespace

FactoredTrees encode_trees(std::span<const Tree* const> trees, const KernelSettings& settings,
                           WordTable& words) {
  FoldedTrees plan(trees, settings.tags_as_leaves, words);
  FactoredTrees out{settings.dimensions};
  // Pages that are reserved and never used cost nothing, while growing would copy everything.
  std::size_t most_terms = 0, folds = 0;
  for (std::size_t t = 0; t < trees.size(); ++t) {
    const std::size_t terms = count_terms(plan.trees[t]);
    require_room(*trees[t], std::span(plan.folds).first(plan.trees[t].folds).subspan(folds), terms,
                 settings.dimensions);
    folds = plan.trees[t].folds;
    most_terms += terms;
  }
  out.sigma.reserve(most_terms * out.dimensions);
  Encoder encoder(std::move(plan.folds), settings);
  for (const FoldedTree& tree : plan.trees) {
    interruption_point();
    if (tree.first < out.size()) {
      repeat_tree(tree.first, out);
    } else {
      encoder.append(tree, out);
    }
  }
  return out;
}

std::vector<const Tree*> addresses(Trees trees) {
  std::vector<const Tree*> list;
  for (const Tree& tree : trees) list.push_back(&tree);
  return list;
}

}  // namespace syntagma
