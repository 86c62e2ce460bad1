// The points of a sweep.
#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <set>

#include "syntagma/core/random.hpp"
#include "syntagma/formats/limits.hpp"
#include "syntagma/job/job.hpp"

namespace syntagma {
namespace {

using SweepPlace = std::vector<std::size_t>;  // an index along each axis

// Empty if the sweep excludes it.
std::optional<Choice> point_at(const Sweep& sweep, const SweepPlace& place) {
  Choice point;
  for (std::size_t a = 0; a < place.size(); ++a) {
    const Choice& choice = sweep.axes[a][place[a]];
    point.insert(point.end(), choice.begin(), choice.end());
  }
  const auto in_point = [&](const SettingRef& term) {
    return std::ranges::any_of(
        point, [&](const SettingRef& s) { return s->key == term->key && s->text == term->text; });
  };
  for (const Choice& excluded : sweep.excluded) {
    if (std::ranges::all_of(excluded, in_point)) return std::nullopt;
  }
  return point;
}

std::vector<Choice> all_points(const Sweep& sweep) {
  std::vector<Choice> points;
  SweepPlace place(sweep.axes.size());
  for (;;) {
    if (auto point = point_at(sweep, place)) points.push_back(std::move(*point));
    std::size_t a = place.size();
    for (; a > 0 && ++place[a - 1] == sweep.axes[a - 1].size(); --a) place[a - 1] = 0;
    if (a == 0) return points;
  }
}

// Drawn one after another, so that a larger sample contains a smaller one.
std::vector<Choice> sampled_points(const Sweep& sweep, double total, std::uint64_t seed) {
  Random random(seed, "sweep sample");
  std::set<SweepPlace> seen, chosen;
  while (chosen.size() < sweep.samples && static_cast<double>(seen.size()) < total) {
    SweepPlace place;
    for (const Axis& axis : sweep.axes) place.push_back(random.below(axis.size()));
    if (seen.insert(place).second && point_at(sweep, place)) chosen.insert(place);
    if (seen.size() > 10 * kMaxRuns) break;
  }
  std::vector<Choice> points;
  for (const SweepPlace& place : chosen) points.push_back(*point_at(sweep, place));
  return points;
}

}  // namespace

std::vector<const AnyKey*> Sweep::keys() const {
  std::vector<const AnyKey*> keys;
  for (const Axis& axis : axes) {
    for (const SettingRef& setting : axis.front()) keys.push_back(setting->key);
  }
  return keys;
}

std::vector<Choice> expand(const Sweep& sweep, std::uint64_t seed) {
  if (sweep.axes.empty()) return {Choice{}};
  const Location& where = sweep.axes.front().front().front()->where;
  double total = 1;
  for (const Axis& axis : sweep.axes) total *= static_cast<double>(axis.size());
  if (sweep.samples == 0 && total > kMaxRuns) {
    throw InputError(
        where, fmt::format("the sweep has {:.0f} points, and the limit is {}", total, kMaxRuns),
        "draw some of them with samples = N");
  }
  std::vector<Choice> points =
      sweep.samples == 0 ? all_points(sweep) : sampled_points(sweep, total, seed);
  if (points.empty())
    throw InputError(where, "the sweep excludes all of its points", "exclude fewer");
  return points;
}

}  // namespace syntagma
