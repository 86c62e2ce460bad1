// `vectors.targets`: a user's vectors of triples and pairs, which are used as they are.
#include <fmt/core.h>

#include <algorithm>

#include "stages/vectors/own_vectors.hpp"
#include "stages/vectors/phrase_spaces.hpp"
#include "stages/vectors/space_sizes.hpp"
#include "syntagma/core/row_selection.hpp"
#include "syntagma/formats/unicode.hpp"
#include "syntagma/stages/corpus/triples.hpp"
#include "verbs/centring.hpp"

namespace syntagma {

const Key<Paths> kVectorTargets{"vectors.targets",
                                {},
                                "Fit verbs to the vectors of this file, whose labels are as \"dog "
                                "chase cat\" or dog_chase_cat."};

namespace {

/// One spelling for "Dog chase cat", "dog_chase_cat" and "dog::n_chase::v_cat::n".
std::string plain_label(std::string_view label) {
  std::string plain = lower_case(label) + ' ';
  std::ranges::replace(plain, '_', ' ');
  for (const char* tag : {"::n ", "::v ", "::j "}) {
    for (std::size_t at = 0; (at = plain.find(tag, at)) != plain.npos;) plain.erase(at, 3);
  }
  return plain;
}

std::vector<float> mean_unit_target(const H5Reader& space) {
  constexpr std::size_t kRowsAtOnce = 1024;
  const Shape shape = space.shape("vectors");
  std::vector<float> mean(shape.at(1));
  std::size_t count = 0;
  for (std::size_t first = 0; first < shape[0]; first += kRowsAtOnce) {
    const Matrix rows = unit_rows(space.read_block(
        "vectors", first, 0, std::min<std::size_t>(kRowsAtOnce, shape[0] - first), shape[1]));
    for (std::size_t r = 0; r < rows.rows(); ++r) {
      add_scaled(mean, 1, rows.row(r));
      if (dot(rows.row(r), rows.row(r)) > 0) ++count;
    }
  }
  scale_values(mean, 1 / static_cast<float>(std::max<std::size_t>(count, 1)));
  return mean;
}

class GivenTargetStage : public Stage {
 public:
  static constexpr std::string_view kName = "triple-vectors";
  static constexpr int kVersion = 1;

  GivenTargetStage(Planner& planner, const Stage& triples)
      : source_(planner.only_file(kVectorTargets)),
        shape_(VectorFileShape::of(planner, source_.path)),
        triples_(triples) {}

  void finish(H5Writer& result) const override {
    const auto set = load_triples(triples_.artifact());
    StringIndex wanted;
    std::vector<std::uint32_t> label_of, rows, found;
    for (std::size_t row = 0; row < set->rows.size(); ++row)
      label_of.push_back(wanted.intern(plain_label(set->label(row))));
    const Space file = read_any_vectors(source_.path, [&](std::string_view label) {
      return wanted.find(plain_label(label)).has_value();
    });
    std::vector<std::uint32_t> row_in_file(wanted.size(), UINT32_MAX);
    for (std::uint32_t r = file.labels.size(); r-- > 0;)
      row_in_file[wanted.find(plain_label(file.labels[r])).value()] = r;

    Space space;
    for (std::uint32_t row = 0; row < label_of.size(); ++row) {
      if (row_in_file[label_of[row]] == UINT32_MAX) continue;
      rows.push_back(row);
      found.push_back(row_in_file[label_of[row]]);
      space.labels.intern(set->label(row));
    }
    if (rows.empty()) {
      throw InputError({source_.path},
                       fmt::format("has none of the job's phrases, such as \"{}\"", set->label(0)),
                       "label each vector with its lemmas, with spaces or _ between them");
    }
    if (rows.size() < label_of.size()) {
      warn({source_.path},
           fmt::format("has vectors for {} of {} phrases such as \"{}\"; the others are not fitted",
                       rows.size(), label_of.size(), set->label(0)));
    }
    space.vectors = gather_rows(file.vectors, found);
    write_space(result, space);
    result.write("triple_rows", rows);
  }

  Estimate estimate() const override { return shape_.estimate(triples_.estimate().size); }

 private:
  Source source_;
  VectorFileShape shape_;
  const Stage& triples_;
};

class GivenPairTargetStage : public GivenTargetStage {
 public:
  static constexpr std::string_view kName = "pair-vectors";
  using GivenTargetStage::GivenTargetStage;
};

}  // namespace

const Stage& plan_given_targets(Planner& planner, const Stage& phrases, TripleForm form) {
  if (form == TripleForm::transitive) return planner.stage<GivenTargetStage>(phrases);
  return planner.stage<GivenPairTargetStage>(phrases);
}

const Stage& plan_file_pairs(Planner& planner, const PairSource& source) {
  if (source.form == TripleForm::intransitive) return plan_count_pairs(planner, source);
  if (!planner.is_set(kVectorTargets) || planner.get(kVectorCenter)) {
    throw InputError(
        planner.where(kVectorTargets),
        "an adjective's matrix needs its phrases' vectors in the space of the pretrained words",
        "give them in vectors.targets, without vectors.center; or use another vectors.method");
  }
  return plan_given_targets(planner, source.pairs, source.form);
}

TripleTargets load_targets(const Artifact& space, std::uint32_t first, std::uint32_t end,
                           bool centred) {
  const H5Reader file = space.result();
  TripleTargets targets;
  std::size_t start = first;
  if (file.has("triple_rows")) {
    const auto rows =
        cached_on_rank(space, "rows", [&] { return file.read<std::uint32_t>("triple_rows"); });
    const auto from = std::ranges::lower_bound(*rows, first);
    targets.rows.assign(from, std::ranges::lower_bound(*rows, end));
    start = static_cast<std::size_t>(from - rows->begin());
  } else {
    for (std::uint32_t row = first; row < end; ++row) targets.rows.push_back(row);
  }
  targets.vectors =
      file.read_block("vectors", start, 0, targets.rows.size(), file.shape("vectors").at(1));
  if (!centred) return targets;
  const auto mean = cached_on_rank(space, "mean", [&] { return mean_unit_target(file); });
  for (std::size_t r = 0; r < targets.vectors.rows(); ++r)
    to_word_space(targets.vectors.row(r), *mean);
  return targets;
}

}  // namespace syntagma
