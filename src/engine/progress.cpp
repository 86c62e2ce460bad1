#include "engine/progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "syntagma/core/units.hpp"

namespace syntagma {

Progress::Progress(const Graph& graph, const StageReports& reports, int ranks)
    : graph_(graph), reports_(reports), ranks_(ranks), terminal_(::isatty(STDERR_FILENO) != 0) {
  for (std::uint32_t i = 0; i < reports.size(); ++i) {
    if (reports[i].state == StageReport::State::waiting)
      unfinished_[i].guess = graph.nodes()[i].stage->estimate().seconds;
  }
  total_ = unfinished_.size();
}

Progress::~Progress() { clear_line(); }

void Progress::advanced(std::uint32_t stage, double share, double left, double seconds) {
  Work& work = unfinished_.at(stage);
  work.share += share;
  work.left = left;
  work.seconds += seconds;
}

void Progress::finished(std::uint32_t stage) {
  const Work work = unfinished_.extract(stage).mapped();
  if (reports_[stage].failure) return;
  Timing& timing = by_kind_[graph_.nodes()[stage].name];
  timing.guess += work.guess;
  timing.seconds += reports_[stage].seconds;
}

double Progress::seconds_left() const {
  double seconds = 0;
  for (const auto& [stage, work] : unfinished_) {
    const auto kind = by_kind_.find(graph_.nodes()[stage].name);
    const bool known = kind != by_kind_.end() && kind->second.guess > 0;
    const double whole = work.share > 0 ? work.seconds / work.share
                         : known        ? work.guess * kind->second.seconds / kind->second.guess
                                        : work.guess;
    seconds += whole * work.left;
  }
  return seconds / ranks_;
}

void Progress::tick() {
  const Clock::time_point now = Clock::now();
  const double elapsed = std::chrono::duration<double>(now - began_).count();
  const double interval = terminal_ ? 0.5 : std::clamp(elapsed / 5, 2.0, 300.0);
  if (unfinished_.empty() || std::chrono::duration<double>(now - shown_).count() < interval) return;
  shown_ = now;

  std::string doing;
  for (const auto& [stage, work] : unfinished_) {
    if (reports_[stage].state != StageReport::State::running || doing.size() > 20) continue;
    doing += fmt::format(", {} {:.0f}%", graph_.nodes()[stage].name, 100 * (1 - work.left));
  }
  clear_line();
  fmt::print(stderr, "[{}] {}/{} stages{}; about {} left{}", format_duration(elapsed),
             total_ - unfinished_.size(), total_, doing, format_duration(seconds_left()),
             terminal_ ? "" : "\n");
  line_open_ = terminal_;
}

void Progress::print(const std::string& text) {
  clear_line();
  fmt::print(stderr, "syntagma: {}\n", text);
}

void Progress::clear_line() {
  if (std::exchange(line_open_, false)) std::fputs("\r\033[K", stderr);
}

}  // namespace syntagma
