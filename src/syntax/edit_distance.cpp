// Chooses for each pair of trees the way that takes the fewest steps.
#include "syntagma/syntax/edit_distance.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <utility>

#include "core/interrupt.hpp"
#include "syntagma/core/error.hpp"
#include "syntax/edit_bytes.hpp"

namespace syntagma {
namespace {

constexpr double kMostEditSteps = 1e10;
/// Of one table. At most three are held, of 8 bytes an entry.
constexpr double kMostEditEntries = 4e7;

struct EditTree {
  EditTree(const Tree& tree, EditGains& gains)
      : orders{EditOrder(tree, false, gains), EditOrder(tree, true, gains)},
        columns{KeyrootColumns(orders[0], 0), KeyrootColumns(orders[1], 0)},
        size(tree.size()),
        heavy_steps(heavy_path_steps(orders[0])) {
    for (const std::uint32_t label : orders[0].labels) {
      deletion += gains.deletion(label);
      insertion += gains.insertion(label);
    }
  }

  std::array<EditOrder, 2> orders;
  std::array<KeyrootColumns, 2> columns;  ///< of the first keyroots; of all, in a small tree
  double size, heavy_steps;
  Gain deletion = 0, insertion = 0;  ///< of all nodes
};

enum EditWay { kFromLeft, kFromRight, kHeavyInFirst, kHeavyInSecond };

EditWay quickest_way(const EditTree& a, const EditTree& b) {
  const auto heavy = [](const EditTree& paths, const EditTree& other) {
    const double entries = other.size * other.size;
    return entries > kMostEditEntries ? std::numeric_limits<double>::max()
                                      : paths.heavy_steps * (entries + 1);
  };
  const std::array steps{a.orders[0].steps * b.orders[0].steps,
                         a.orders[1].steps * b.orders[1].steps, heavy(a, b), heavy(b, a)};
  const auto* const least = std::ranges::min_element(steps);
  if (*least > kMostEditSteps || a.size * b.size > kMostEditEntries) {
    throw InputError(
        fmt::format("the edit distance of two trees of {} and {} nodes needs {:.1e} steps and "
                    "{:.1e} pairs of nodes, and the limits are {:.0e} and {:.0e}",
                    a.size, b.size, *least, a.size * b.size, kMostEditSteps, kMostEditEntries),
        "split such trees or leave them out, or compare them by a kernel");
  }
  return static_cast<EditWay>(least - steps.begin());
}

/// Keeps its tables from pair to pair.
class EditSolver {
 public:
  explicit EditSolver(const EditGains& gains) : gains_(gains), bytes_(gains) {}

  double distance(const EditTree& a, const EditTree& b) {
    const Gain gain = a.size > 0 && b.size > 0 ? best_gain(a, b) : 0;
    return static_cast<double>(a.deletion + b.insertion - gain) / kGainsPerUnit;
  }

 private:
  Gain best_gain(const EditTree& a, const EditTree& b) {
    const EditWay way = quickest_way(a, b);
    const std::size_t side = way == kFromRight ? 1 : 0;
    const EditOrder &rows = a.orders[side], &columns = b.orders[side];
    if (way <= kFromRight && rows.size() <= bytes_.most_nodes)
      return byte_columns(a, side).best_gain(columns, bytes_, lanes_);
    if (way <= kFromRight && columns.size() <= bytes_.most_nodes)
      return ByteColumns(columns).best_gain(rows, bytes_, lanes_);
    GainTable table = node_gains(rows, columns);
    if (way == kHeavyInFirst) {
      match_along_heavy_paths(rows, a.orders[1], columns, b.orders[1], table);
    } else if (way == kHeavyInSecond) {
      table = transposed(table);
      match_along_heavy_paths(columns, b.orders[1], rows, a.orders[1], table);
    } else {
      match_along_first_children(rows, b.columns[side], table, scratch_);
      for (std::size_t next = b.columns[side].end; next < columns.keyroots.size();) {
        interruption_point();
        const KeyrootColumns more(columns, next);
        match_along_first_children(rows, more, table, scratch_);
        next = more.end;
      }
    }
    return table(table.rows - 1, table.cols - 2);
  }

  /// Those of the last tree are kept.
  const ByteColumns& byte_columns(const EditTree& tree, std::size_t side) {
    if (std::exchange(kept_tree_, &tree) != &tree) kept_ = {};
    if (!kept_[side]) kept_[side].emplace(tree.orders[side]);
    return *kept_[side];
  }

  GainTable node_gains(const EditOrder& a, const EditOrder& b) {
    const std::size_t width = b.size() + 2;
    table_.assign((a.size() + 1) * width, 0);
    const GainTable table{table_.data(), a.size() + 1, width, width};
    for (std::uint32_t n = 0; n < a.size(); ++n)
      gains_.fill(a.labels[n], b.labels, table.row(n).data());
    return table;
  }

  GainTable transposed(GainTable table) {
    scratch_.assign((table.cols - 1) * (table.rows + 1), 0);
    const GainTable other{scratch_.data(), table.cols - 1, table.rows + 1, table.rows + 1};
    for (std::size_t i = 0; i < table.rows; ++i) {
      for (std::size_t j = 0; j < other.rows; ++j) other(j, i) = table(i, j);
    }
    table_ = std::vector<Gain>();
    return other;
  }

  const EditGains& gains_;
  std::vector<Gain> table_, scratch_;
  ByteGains bytes_;
  std::vector<ByteLanes> lanes_;
  const EditTree* kept_tree_ = nullptr;
  std::array<std::optional<ByteColumns>, 2> kept_;
};

std::vector<EditTree> edit_trees(Trees trees, EditGains& gains) {
  std::vector<EditTree> prepared;
  for (const Tree& tree : trees) prepared.emplace_back(tree, gains);
  return prepared;
}

}  // namespace

MatrixD edit_distances(Trees rows, Trees columns, const EditCosts& costs) {
  EditGains gains(costs);
  const auto from = edit_trees(rows, gains), to = edit_trees(columns, gains);
  for (const EditTree& a : from) {
    for (const EditTree& b : to) quickest_way(a, b);  // refuses a pair that is past the limits
  }
  const bool half =
      rows.data() == columns.data() && rows.size() == columns.size() && gains.symmetric();
  EditSolver solver(gains);
  MatrixD distances(rows.size(), columns.size());
  for (std::size_t i = 0; i < from.size(); ++i) {
    for (std::size_t j = 0; j < (half ? i + 1 : to.size()); ++j) {
      interruption_point();
      distances(i, j) = solver.distance(from[i], to[j]);
      if (half) distances(j, i) = distances(i, j);
    }
  }
  return distances;
}

double edit_distance(const Tree& from, const Tree& to, const EditCosts& costs) {
  return edit_distances({&from, 1}, {&to, 1}, costs)(0, 0);
}

}  // namespace syntagma
