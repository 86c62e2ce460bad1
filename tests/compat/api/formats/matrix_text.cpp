#include "syntagma/formats/matrix_text.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(LibsvmLabels& self) {
  static_assert(copies<LibsvmLabels>);
  makes<LibsvmLabels>({});
  makes<LibsvmLabels>({.numbers = field<std::vector<std::string>>(self.numbers),
                       .legend = field<std::string>(self.legend)});
  makes<LibsvmLabels>({like(self.numbers), like(self.legend)});
}

void use_formats_matrix_text() {
  static_assert(static_cast<int>(MatrixText::tsv) == 0);
  static_assert(static_cast<int>(MatrixText::libsvm) == 1);
  static_assert(static_cast<int>(MatrixText::precomputed_kernel) == 2);
  format_matrix_row(arg<std::string&>(), arg<MatrixText>(), arg<std::string_view>(),
                    arg<std::size_t>(), arg<std::span<const float>>());
  format_matrix_row(arg<std::string&>(), arg<MatrixText>(), arg<std::string_view>(),
                    arg<std::size_t>(), arg<std::span<const double>>());
  is<std::optional<double>>(parse_libsvm_number(arg<std::string_view>()));
  is<LibsvmLabels>(
      libsvm_labels(arg<std::span<const std::string>>(), arg<std::span<const std::string>>()));
}

}  // namespace api
