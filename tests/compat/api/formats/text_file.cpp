#include "syntagma/formats/text_file.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(TextFile& self, const TextFile& view) {
  static_assert(copies<TextFile>);
  makes<TextFile>({});
  makes<TextFile>({.path = field<std::filesystem::path>(self.path),
                   .lines = field<std::vector<std::string>>(self.lines)});
  makes<TextFile>({like(self.path), like(self.lines)});
  is<Location>(view.where(arg<std::size_t>()));
  is<std::string>(view.text());
}

void use_formats_text_file() {
  is<TextFile>(read_text_file(arg<const std::filesystem::path&>()));
  is<TextFile>(read_text_file(arg<const std::filesystem::path&>(), arg<const TextOptions&>()));
  is<std::string_view>(trimmed(arg<std::string_view>()));
  is<bool>(is_blank(arg<std::string_view>()));
  is<std::string_view>(take_line(arg<std::string_view&>()));
}

}  // namespace api
