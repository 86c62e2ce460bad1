#include "syntax/edit_gains.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "syntagma/core/error.hpp"
#include "syntagma/core/simd.hpp"

namespace syntagma {
namespace {

constexpr double kMostEditCost = 1000;
constexpr std::size_t kMostListedLabels = 2000;

Gain checked_cost(double cost, bool is_renaming, std::string_view what,
                  const Location& where = {}) {
  if (!(cost >= 0) || (!is_renaming && cost > kMostEditCost)) {
    throw InputError(
        where, fmt::format("the cost of {} cannot be {}", what, cost),
        is_renaming ? "give 0 or more" : fmt::format("give a value from 0 to {}", kMostEditCost));
  }
  // A dearer renaming is never used, since a deletion and an insertion do the same.
  return std::llround(std::min(cost, 2 * kMostEditCost) * kGainsPerUnit);
}

SYNTAGMA_VECTORIZED void fill_by_equality(std::uint32_t from, const std::uint32_t* to,
                                          std::size_t size, Gain same, Gain other, Gain* gains) {
  for (std::size_t j = 0; j < size; ++j) gains[j] = to[j] == from ? same : other;
}

std::string describe_edit(const LabelCost& edit) {
  if (edit.to.empty()) return "deleting " + edit.from;
  if (edit.from.empty()) return "inserting " + edit.to;
  return fmt::format("renaming {} as {}", edit.from, edit.to);
}

}  // namespace

EditGains::EditGains(const EditCosts& costs)
    : insertion_(checked_cost(costs.insertion, false, "inserting")),
      deletion_(checked_cost(costs.deletion, false, "deleting")),
      renaming_(checked_cost(costs.renaming, true, "renaming")) {
  std::set<std::pair<std::string_view, std::string_view>> listed;
  for (const LabelCost& edit : costs.labels) {
    edit.check();
    if (!listed.emplace(edit.from, edit.to).second) {
      throw InputError(fmt::format("the cost of {} is given twice", describe_edit(edit)),
                       "remove one");
    }
    if (!edit.from.empty()) label(edit.from);
    if (!edit.to.empty()) label(edit.to);
  }
  const std::size_t count = labels_.size();
  if (count > kMostListedLabels) {
    throw InputError(fmt::format("the costs name {} labels", count),
                     fmt::format("name at most {}", kMostListedLabels));
  }
  renamings_ = {count, count, std::vector<Gain>(count * count, renaming_)};
  for (std::size_t i = 0; i < count; ++i) renamings_(i, i) = 0;
  for (const LabelCost& edit : costs.labels) {
    const Gain cost =
        checked_cost(edit.cost, !edit.from.empty() && !edit.to.empty(), describe_edit(edit));
    if (edit.to.empty()) {
      deletions_[label(edit.from)] = cost;
    } else if (edit.from.empty()) {
      insertions_[label(edit.to)] = cost;
    } else {
      renamings_(label(edit.from), label(edit.to)) = cost;
      if (!listed.contains({edit.to, edit.from}))
        renamings_(label(edit.to), label(edit.from)) = cost;
    }
  }
}

std::uint32_t EditGains::label(std::string_view text) {
  const std::uint32_t number = labels_.intern(text);
  insertions_.resize(labels_.size(), insertion_);
  deletions_.resize(labels_.size(), deletion_);
  return number;
}

bool EditGains::symmetric() const {
  for (std::size_t i = 0; i < renamings_.rows(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (renamings_(i, j) != renamings_(j, i)) return false;
    }
  }
  return insertion_ == deletion_ && insertions_ == deletions_;
}

void EditGains::fill(std::uint32_t from, std::span<const std::uint32_t> to, Gain* gains) const {
  if (!lists_labels())
    return fill_by_equality(from, to.data(), to.size(), of_same(), of_other(), gains);
  const std::size_t listed = renamings_.rows();
  for (std::size_t j = 0; j < to.size(); ++j) {
    const Gain unlisted = to[j] == from ? 0 : renaming_;
    const Gain renaming = from < listed && to[j] < listed ? renamings_(from, to[j]) : unlisted;
    gains[j] = std::max<Gain>(deletions_[from] + insertions_[to[j]] - renaming, 0);
  }
}

void LabelCost::check(const Location& where) const {
  if (from.empty() && to.empty())
    throw InputError(where, "a cost names no label", "give it a label to edit from or to");
  checked_cost(cost, !from.empty() && !to.empty(), describe_edit(*this), where);
}

void EditCosts::check() const { const EditGains checked(*this); }

bool EditCosts::symmetric() const { return EditGains(*this).symmetric(); }

}  // namespace syntagma
