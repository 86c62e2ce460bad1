// Measuring the memory that some work takes.
#pragma once

#include <malloc.h>

#include <fstream>
#include <functional>
#include <string>

namespace syntagma::test {

/// The most resident memory that `action` adds, less the program's code that it reads in.
inline double peak_megabytes(const std::function<void()>& action) {
  const auto field = [](const std::string& name) {
    std::ifstream status("/proc/self/status");
    std::string word;
    while (status >> word && word != name) continue;
    status >> word;
    return std::stod(word) * 1024 / 1e6;
  };
  ::malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << 5;  // resets the high-water mark
  const double before = field("VmHWM:") - field("RssFile:");
  action();
  return field("VmHWM:") - field("RssFile:") - before;
}

}  // namespace syntagma::test
