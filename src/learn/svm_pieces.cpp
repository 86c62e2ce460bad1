// LIBSVM's one-against-one, a pair at a time.
#include <algorithm>
#include <cmath>

#include "learn/pieces.hpp"

namespace syntagma {
namespace {

std::uint32_t class_of(const Targets& targets, std::uint32_t example) {
  return static_cast<std::uint32_t>(targets.values[example]);
}

/// LIBSVM's order: that of their first examples.
Subset classes_as_met(const Targets& targets, const Subset& subset) {
  Subset classes;
  std::vector<bool> met(targets.classes.size());
  for (const auto example : subset) {
    if (!met[class_of(targets, example)]) classes.push_back(class_of(targets, example));
    met[class_of(targets, example)] = true;
  }
  return classes;
}

std::size_t pair_number(std::size_t a, std::size_t b) {
  return std::max(a, b) * (std::max(a, b) - 1) / 2 + std::min(a, b);
}

/// In the order of pair_number().
std::vector<Subset> svm_pieces(const Targets& targets) {
  if (targets.classes.size() <= 2) return {Subset()};
  std::vector<Subset> pairs;
  for (std::uint32_t b = 1; b < targets.classes.size(); ++b) {
    for (std::uint32_t a = 0; a < b; ++a) pairs.push_back({a, b});
  }
  return pairs;
}

PieceTrainer prepare_svm_piece(Matrix gram, Subset examples) {
  return [svm = std::make_shared<SvmTrainer>(gram), examples = std::move(examples)](
             std::size_t, const Targets& targets, const Subset& subset, LearnerOptions options,
             std::uint64_t) {
    constexpr std::uint32_t kAbsent = UINT32_MAX;
    Subset place_of(targets.values.size(), kAbsent), places;
    for (std::uint32_t place = 0; place < examples.size(); ++place)
      place_of[examples[place]] = place;
    for (const auto example : subset) {
      if (place_of[example] != kAbsent) places.push_back(place_of[example]);
    }
    if (places.empty()) return MachinePiece();
    // A class's cost follows from its share of the whole subset, not of this pair.
    options.class_weights = class_costs(targets, subset, options);
    options.balanced = false;
    const SvmModel model = svm->train(targets.select(examples), places, options);
    if (model.offsets.empty()) return MachinePiece();  // one of the two classes is absent
    const auto weights = model.coefficients.values();
    MachinePiece piece{{}, {weights.begin(), weights.end()}, model.offsets[0]};
    for (const auto place : model.support) piece.support.push_back(examples[place]);
    return piece;
  };
}

Machine join_svm_pieces(const Targets& targets, const Subset& subset,
                        std::span<const MachinePiece> pieces) {
  if (targets.is_regression()) {
    const MachinePiece& only = pieces[0];
    return SvmModel{only.support, {}, {}, {1, only.weights.size(), only.weights}, {only.offset}};
  }
  std::vector<bool> supports(targets.values.size());
  for (const MachinePiece& piece : pieces) {
    for (const auto example : piece.support) supports[example] = true;
  }
  std::vector<Subset> by_class(targets.classes.size());
  for (const auto example : subset) {
    if (supports[example]) by_class[class_of(targets, example)].push_back(example);
  }
  SvmModel model{.classes = classes_as_met(targets, subset)};
  const std::size_t n = model.classes.size();
  std::vector<std::size_t> column_of(targets.values.size());
  for (const auto own : model.classes) {
    model.counts.push_back(static_cast<std::uint32_t>(by_class[own].size()));
    for (const auto example : by_class[own]) {
      column_of[example] = model.support.size();
      model.support.push_back(example);
    }
  }
  model.coefficients = MatrixD(n - 1, model.support.size());
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t j = i + 1; j < n; ++j) {
      const MachinePiece& pair = pieces[pair_number(model.classes[i], model.classes[j])];
      // The second class of a pair has negative coefficients, its zeros included.
      for (const auto example : by_class[model.classes[j]])
        model.coefficients(i, column_of[example]) = -0.0;
      for (std::size_t s = 0; s < pair.support.size(); ++s) {
        const bool first = class_of(targets, pair.support[s]) == model.classes[i];
        model.coefficients(first ? j - 1 : i, column_of[pair.support[s]]) = pair.weights[s];
      }
      model.offsets.push_back(pair.offset);
    }
  }
  return model;
}

}  // namespace

const Splitting kSvmSplitting{svm_pieces, prepare_svm_piece, join_svm_pieces};

std::vector<Subset> class_members(const Targets& targets) {
  std::vector<Subset> members(targets.classes.size());
  for (std::uint32_t i = 0; i < targets.values.size() && !members.empty(); ++i)
    members[class_of(targets, i)].push_back(i);
  return members;
}

ClassBlocks::ClassBlocks(const Matrix& rows, std::size_t first, std::span<const Subset> members)
    : values(rows.values().size()) {
  float* next = values.data();
  for (const Subset& down : members) {
    const std::span in_band(std::ranges::lower_bound(down, first),
                            std::ranges::lower_bound(down, first + rows.rows()));
    for (const Subset& across : members) {
      for (const auto row : in_band) {
        for (const auto column : across) *next++ = rows(row - first, column);
      }
      starts.push_back(static_cast<std::size_t>(next - values.data()));
    }
  }
}

}  // namespace syntagma
