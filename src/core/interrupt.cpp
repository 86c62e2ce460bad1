#include "core/interrupt.hpp"

#include <utility>

namespace syntagma {
namespace {

thread_local const std::function<void()>* current_check = nullptr;

}  // namespace

void interruption_point() {
  if (current_check != nullptr) (*current_check)();
}

InterruptionScope::InterruptionScope(std::function<void()> check)
    : check_(std::move(check)), outer_(std::exchange(current_check, &check_)) {}

InterruptionScope::~InterruptionScope() { current_check = outer_; }

}  // namespace syntagma
