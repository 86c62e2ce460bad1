#include "support/support.hpp"

#include <cstdlib>

#include "syntagma/core/error.hpp"
#include "syntagma/core/files.hpp"
#include "syntagma/core/linalg.hpp"
#include "syntagma/core/random.hpp"

namespace syntagma::test {
namespace {

[[maybe_unused]] const bool kOneThread = (use_one_blas_thread(), true);

}  // namespace

Scratch::Scratch() {
  std::string name = std::filesystem::temp_directory_path() / "syntagma-test-XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  path_ = name;
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path Scratch::write(const std::string& name, std::string_view bytes) const {
  std::filesystem::path file = path_ / name;
  std::filesystem::create_directories(file.parent_path());
  write_file(file, bytes);
  return file;
}

std::filesystem::path data_path(const std::string& relative) {
  const char* root = std::getenv("SYNTAGMA_DATA");
  if (root == nullptr || *root == '\0') return {};
  return std::filesystem::path(root) / relative;
}

::testing::AssertionResult refuses(const std::function<void()>& action,
                                   std::initializer_list<std::string_view> parts) {
  try {
    action();
  } catch (const InputError& error) {
    const std::string_view message = error.what();
    for (const std::string_view part : parts) {
      if (message.find(part) == std::string_view::npos) {
        return ::testing::AssertionFailure() << "'" << part << "' is not in: " << message;
      }
    }
    return ::testing::AssertionSuccess();
  }
  return ::testing::AssertionFailure() << "the input was accepted";
}

Matrix random_matrix(std::size_t rows, std::size_t cols, std::uint64_t seed) {
  Matrix m(rows, cols);
  Random random(seed, "test matrix");
  for (float& x : m.values()) x = static_cast<float>(random.normal());
  return m;
}

}  // namespace syntagma::test
