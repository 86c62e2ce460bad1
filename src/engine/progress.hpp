// How far a launch has come, and how long the rest will take.
#pragma once

#include <chrono>
#include <map>

#include "syntagma/engine/survey.hpp"

namespace syntagma {

/// Prints to standard error: one line that is redrawn on a terminal, a line now and then in a log.
class Progress {
 public:
  Progress(const Graph& graph, const StageReports& reports, int ranks);
  ~Progress();

  /// `share` of the stage's work took `seconds`, not counting what a restart skipped.
  void advanced(std::uint32_t stage, double share, double left, double seconds);
  void finished(std::uint32_t stage);
  /// Prints the line if it is due.
  void tick();
  /// Prints a message on a line of its own.
  void print(const std::string& text);

 private:
  using Clock = std::chrono::steady_clock;
  struct Work {
    double guess = 0;  // seconds, by the stage's own estimate
    double share = 0, left = 1, seconds = 0;
  };
  struct Timing {
    double guess = 0, seconds = 0;
  };

  double seconds_left() const;
  void clear_line();

  const Graph& graph_;
  const StageReports& reports_;
  int ranks_;
  bool terminal_, line_open_ = false;
  Clock::time_point began_ = Clock::now(), shown_ = began_;
  std::map<std::uint32_t, Work> unfinished_;
  std::size_t total_ = 0;
  std::map<std::string_view, Timing> by_kind_;  // of finished stages, to correct the estimates
};

}  // namespace syntagma
