#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <numeric>

#include "core/pages.hpp"
#include "syntagma/core/linalg.hpp"
#include "syntagma/vectors/alias_table.hpp"
#include "syntagma/vectors/huffman.hpp"
#include "syntagma/vectors/logistic_step.hpp"
#include "syntagma/vectors/paragraph_vectors.hpp"

namespace syntagma {
namespace {

constexpr std::size_t kHugePageBytes = std::size_t{2} << 20;
constexpr std::size_t kCacheLineFloats = 64 / sizeof(float);
constexpr double kNoisePower = 0.75;

/// So many of the commonest inner nodes stay in the cache without being asked for.
constexpr std::uint32_t kHotNodes = 256;

constexpr std::size_t round_up_to(std::size_t n, std::size_t unit) {
  return (n + unit - 1) / unit * unit;
}

/// word2vec's chance of keeping a word that is `share` of the text.
float keep_chance(double share, double sample) {
  if (sample <= 0 || share <= sample) return 1;
  return static_cast<float>(std::sqrt(sample / share) + sample / share);
}

}  // namespace

PvWeights::PvWeights(std::size_t rows, std::size_t dimensions)
    : storage_(nullptr, std::free), touched_(rows) {
  const std::size_t stride = round_up_to(dimensions, widest_step_lanes());
  const std::size_t bytes = round_up_to(rows * stride * sizeof(float) + 1, kHugePageBytes);
  storage_.reset(static_cast<float*>(std::aligned_alloc(kHugePageBytes, bytes)));
  if (!storage_) throw std::bad_alloc();
  // Rows are visited at random, and on small pages most visits would miss the TLB.
  advise_huge_pages(storage_.get(), bytes);
  std::memset(storage_.get(), 0, bytes);
  matrix_ = {storage_.get(), rows, dimensions, stride};
}

struct PvTrainer::Tables {
  PvOptions options;
  std::size_t first_paragraph = 0, first_node = 0, first_noise = 0, rows = 0;
  std::vector<float> keep;
  HuffmanTree tree;
  AliasTable noise;
};

/// The state of one call of train().
class PvTrainer::Pass {
 public:
  Pass(const Tables& tables, PvWeights& weights, Random& random)
      : tables_(tables), matrix_(weights.matrix()), touched_(weights.touched()), random_(random) {}

  void run(const PvText& text, RateSpan rate) {
    thin(text);
    draw_noise();
    const double slope = (rate.last - rate.first) / static_cast<double>(words_.size() + 1);
    std::size_t begin = 0;
    for (const Sentence& sentence : sentences_) {
      for (std::size_t at = begin; at < sentence.end; ++at) {
        prefetch_after(at);
        collect_inputs(at, begin, sentence);
        predict(words_[at], static_cast<float>(rate.first + slope * static_cast<double>(at)));
      }
      begin = sentence.end;
    }
  }

 private:
  static constexpr std::size_t kNowhere = SIZE_MAX;

  /// In words_ and uses_.
  struct Sentence {
    std::size_t end, first_use, last_use;
  };

  /// Drops words without a row and thins frequent ones, so that windows reach past them.
  void thin(const PvText& text) {
    auto use = text.uses.begin();
    std::size_t token = 0;
    for (const std::size_t end : text.ends) {
      const std::size_t first_use = uses_.size();
      for (; token < end; ++token) {
        const std::uint32_t word = text.words[token];
        const bool kept = word != PvText::kNoRow && random_.uniform() < tables_.keep[word];
        for (; use != text.uses.end() && use->omitted == token; ++use) {
          uses_.push_back({kept ? words_.size() : kNowhere, use->paragraph});
        }
        if (kept) words_.push_back(word);
      }
      sentences_.push_back({words_.size(), first_use, uses_.size()});
    }
  }

  float* touch(std::size_t row) {
    touched_[row] = 1;
    return matrix_.row(row).data();
  }

  // Inlined, because GCC takes a function that only prefetches for one without effect.
  [[gnu::always_inline]] void prefetch(std::size_t row) const {
    const float* values = matrix_.row(row).data();
    for (std::size_t k = 0; k < matrix_.stride; k += kCacheLineFloats) {
      __builtin_prefetch(values + k, 1);
    }
    __builtin_prefetch(&touched_[row], 1);
  }

  /// Fetches what the next words need while this one computes; most of their rows are in no cache.
  [[gnu::always_inline]] void prefetch_after(std::size_t at) const {
    const std::size_t entering = at + tables_.options.window + 2;
    if (entering >= words_.size()) return;
    prefetch(words_[entering]);
    if (tables_.options.negative > 0) prefetch(tables_.first_noise + words_[at + 1]);
    if (!tables_.options.hierarchical) return;
    __builtin_prefetch(&tables_.tree.path(words_[at + 2]).back());
    for (const HuffmanTree::Step step : tables_.tree.path(words_[at + 1])) {
      if (step.node >= kHotNodes) prefetch(tables_.first_node + step.node);
    }
  }

  void collect_inputs(std::size_t at, std::size_t begin, const Sentence& sentence) {
    inputs_.clear();
    const std::size_t reach = 1 + random_.below(tables_.options.window);
    const std::size_t stop = std::min(sentence.end, at + reach + 1);
    for (std::size_t i = at - std::min(reach, at - begin); i < stop; ++i) {
      if (i != at) inputs_.push_back(touch(words_[i]));
    }
    for (std::size_t u = sentence.first_use; u < sentence.last_use; ++u) {
      if (uses_[u].omitted == at) continue;
      inputs_.push_back(touch(tables_.first_paragraph + uses_[u].paragraph));
    }
  }

  void add_output(std::size_t row, float label) {
    outputs_.push_back(touch(row));
    labels_.push_back(label);
  }

  /// Noise is drawn one step early, so that its rows arrive in time.
  void draw_noise() {
    noise_.resize(tables_.options.negative);
    for (std::uint32_t& word : noise_) word = tables_.noise.draw(random_);
    for (const std::uint32_t word : noise_) prefetch(tables_.first_noise + word);
  }

  void add_noise_outputs(std::uint32_t word) {
    add_output(tables_.first_noise + word, 1);
    for (auto other = noise_.begin(); other != noise_.end(); ++other) {
      const bool repeated = *other == word || std::find(noise_.begin(), other, *other) != other;
      if (!repeated) add_output(tables_.first_noise + *other, 0);
    }
    draw_noise();
  }

  void predict(std::uint32_t word, float rate) {
    if (inputs_.empty()) return;
    outputs_.clear();
    labels_.clear();
    if (tables_.options.hierarchical) {
      for (const HuffmanTree::Step step : tables_.tree.path(word)) {
        add_output(tables_.first_node + step.node, static_cast<float>(step.branch));
      }
    }
    const std::size_t path_length = outputs_.size();
    // Batches of even size use the registers better than full ones and a remnant.
    std::span<float* const> left = inputs_;
    for (std::size_t batches = (left.size() - 1) / kMaxStepInputs + 1; batches > 0; --batches) {
      const std::size_t size = batches == 1 ? left.size() : left.size() / batches;
      if (tables_.options.negative > 0) {
        outputs_.resize(path_length);
        labels_.resize(path_length);
        add_noise_outputs(word);
      }
      for (std::size_t j = 0; j < outputs_.size(); j += kMaxStepOutputs) {
        const std::size_t count = std::min(kMaxStepOutputs, outputs_.size() - j);
        logistic_step(left.first(size), {&outputs_[j], count}, {&labels_[j], count}, matrix_.stride,
                      rate);
      }
      left = left.subspan(size);
    }
  }

  const Tables& tables_;
  MatrixView<float> matrix_;
  std::span<std::uint8_t> touched_;
  Random& random_;

  std::vector<std::uint32_t> words_;  ///< the text after thinning
  std::vector<ParagraphUse> uses_;
  std::vector<Sentence> sentences_;

  std::vector<float*> inputs_, outputs_;
  std::vector<float> labels_;
  std::vector<std::uint32_t> noise_;
};

PvTrainer::PvTrainer(std::span<const std::uint64_t> counts, std::size_t paragraphs,
                     const PvOptions& options) {
  if (counts.size() < 2 || options.window == 0 || !(options.hierarchical || options.negative > 0)) {
    throw std::logic_error("paragraph vectors need two words, a window and an objective");
  }
  auto tables = std::make_unique<Tables>();
  tables->options = options;
  tables->first_paragraph = counts.size();
  tables->first_node = tables->first_paragraph + paragraphs;
  tables->first_noise = tables->first_node + (options.hierarchical ? counts.size() - 1 : 0);
  tables->rows = tables->first_noise + (options.negative > 0 ? counts.size() : 0);

  const double total = std::accumulate(counts.begin(), counts.end(), 0.0);
  for (const auto count : counts) {
    tables->keep.push_back(keep_chance(static_cast<double>(count) / total, options.sample));
  }
  if (options.hierarchical) tables->tree = HuffmanTree(counts);
  if (options.negative > 0) {
    std::vector<double> weights;
    for (const auto count : counts) weights.push_back(std::pow(count, kNoisePower));
    tables->noise = AliasTable(weights);
  }
  tables_ = std::move(tables);
}

PvTrainer::~PvTrainer() = default;

std::size_t PvTrainer::rows() const { return tables_->rows; }

PvWeights PvTrainer::initial_weights(std::uint64_t seed) const {
  PvWeights weights(tables_->rows, tables_->options.dimensions);
  const auto dimensions = static_cast<double>(tables_->options.dimensions);
  Random random(seed, "pv-start");
  for (std::size_t row = 0; row < tables_->first_paragraph; ++row) {
    for (float& value : weights.matrix().row(row)) {
      value = static_cast<float>((random.uniform() - 0.5) / dimensions);
    }
  }
  return weights;
}

void PvTrainer::train(PvWeights& weights, const PvText& text, RateSpan rate, Random& random) const {
  Pass(*tables_, weights, random).run(text, rate);
}

std::vector<float> PvTrainer::infer(MatrixView<const float> weights,
                                    std::span<const Neighbour> neighbours, std::size_t epochs,
                                    RateSpan rate, Random& random) const {
  const Tables& tables = *tables_;
  std::vector<float> vector(weights.cols);
  const double slope = (rate.last - rate.first) / static_cast<double>(epochs);
  for (std::size_t epoch = 0; epoch < epochs; ++epoch) {
    const auto learn = [&](std::size_t row, double label) {
      const double error = label - 1 / (1 + std::exp(-dot(vector, weights.row(row))));
      const double step = rate.first + slope * static_cast<double>(epoch);
      add_scaled(vector, static_cast<float>(step * error), weights.row(row));
    };
    for (const auto [word, distance] : neighbours) {
      if (random.uniform() >= tables.keep[word]) continue;
      if (distance > 1 + random.below(tables.options.window)) continue;
      if (tables.options.hierarchical) {
        for (const auto step : tables.tree.path(word)) {
          learn(tables.first_node + step.node, step.branch);
        }
      }
      if (tables.options.negative > 0) learn(tables.first_noise + word, 1);
      for (std::size_t n = 0; n < tables.options.negative; ++n) {
        const std::uint32_t other = tables.noise.draw(random);
        if (other != word) learn(tables.first_noise + other, 0);
      }
    }
  }
  return vector;
}

}  // namespace syntagma
