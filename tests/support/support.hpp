// What the tests of every layer share.
#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>

#include "syntagma/core/matrix.hpp"

namespace syntagma::test {

/// A folder that is removed with the test.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  const std::filesystem::path& path() const { return path_; }
  /// Makes a file in the folder and returns its path.
  std::filesystem::path write(const std::string& name, std::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

/// A path under $SYNTAGMA_DATA; empty if that is not set.
std::filesystem::path data_path(const std::string& relative);

#define SKIP_WITHOUT_DATA() \
  if (::syntagma::test::data_path("").empty()) GTEST_SKIP() << "SYNTAGMA_DATA is not set"

/// Whether `action` throws an InputError whose message has each of `parts`.
::testing::AssertionResult refuses(const std::function<void()>& action,
                                   std::initializer_list<std::string_view> parts);

/// Standard Gaussian entries.
Matrix random_matrix(std::size_t rows, std::size_t cols, std::uint64_t seed);

}  // namespace syntagma::test
