// Lets the host of the library, such as Python, stop long work.
#pragma once

#include <functional>

namespace syntagma {

/// Long loops call this often. It does nothing unless the thread has an InterruptionScope.
void interruption_point();

/// While it lives, this thread's interruption points call `check`, which throws to stop the work.
class InterruptionScope {
 public:
  explicit InterruptionScope(std::function<void()> check);
  ~InterruptionScope();
  InterruptionScope(const InterruptionScope&) = delete;
  InterruptionScope& operator=(const InterruptionScope&) = delete;

 private:
  std::function<void()> check_;
  const std::function<void()>* outer_;
};

}  // namespace syntagma
