#include "verbs/lbfgs.hpp"

#include <cmath>

#include "core/interrupt.hpp"
#include "syntagma/core/linalg.hpp"
#include "verbs/rows.hpp"

namespace syntagma {
namespace {

constexpr std::size_t kUpdatesKept = 5;
constexpr int kBacktracks = 8;
constexpr double kSufficientFall = 1e-4;
constexpr double kFirstStep = 0.1;  // of the length of x

}  // namespace

Lbfgs::Lbfgs(Objective objective, std::vector<float> start)
    : objective_(std::move(objective)), x_(std::move(start)), gradient_(x_.size()) {
  refresh();
}

// The two-loop recursion (Nocedal and Wright, algorithm 7.4).
std::vector<float> Lbfgs::direction() const {
  std::vector<float> d = gradient_;
  std::vector<double> alpha(updates_.size());
  for (std::size_t i = updates_.size(); i-- > 0;) {
    alpha[i] = dot(updates_[i].s, d) / updates_[i].sy;
    add_scaled(d, static_cast<float>(-alpha[i]), updates_[i].y);
  }
  const double scale = updates_.empty()
                           ? kFirstStep * std::sqrt(dot(x_, x_) / dot(d, d))
                           : updates_.back().sy / dot(updates_.back().y, updates_.back().y);
  scale_values(d, static_cast<float>(scale));
  for (std::size_t i = 0; i < updates_.size(); ++i) {
    const double beta = dot(updates_[i].y, d) / updates_[i].sy;
    add_scaled(d, static_cast<float>(alpha[i] - beta), updates_[i].s);
  }
  scale_values(d, -1);
  return d;
}

bool Lbfgs::step() {
  interruption_point();
  std::vector<float> s = direction();
  std::vector<float> gradient(x_.size());
  for (int attempt = 0; attempt < kBacktracks; ++attempt, scale_values(s, 0.3F)) {
    const double slope = dot(s, gradient_);
    if (!(slope < 0)) return false;
    std::vector<float> x = x_;
    add_scaled(x, 1, s);
    const double value = objective_(x, gradient);
    if (!(value <= value_ + kSufficientFall * slope)) continue;

    std::vector<float> y = gradient;
    add_scaled(y, -1, gradient_);
    // Without positive curvature the update would turn later directions uphill.
    if (const double sy = dot(s, y); sy > 0) updates_.push_back({std::move(s), std::move(y), sy});
    if (updates_.size() > kUpdatesKept) updates_.pop_front();
    x_ = std::move(x);
    gradient_ = std::move(gradient);
    value_ = value;
    return true;
  }
  return false;
}

}  // namespace syntagma
