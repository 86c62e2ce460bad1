#include "syntagma/formats/line_reader.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(LineReader& self, const LineReader& view) {
  static_assert(moves<LineReader>);
  makes<LineReader>(LineReader(arg<const std::filesystem::path&>()));
  makes<LineReader>(LineReader(arg<const std::filesystem::path&>(), arg<const TextOptions&>(),
                               arg<const std::optional<TextPiece>&>()));
  makes<LineReader>(LineReader(arg<TextStream>()));
  is<std::string_view>(self.opening());
  is<bool>(self.next(arg<std::string_view&>()));
  is<bool>(self.next_keeping(arg<std::string_view&>()));
  is<const char*>(view.unread());
  self.skip_line(arg<const char*>());
  is<std::size_t>(view.line_number());
  is<Location>(view.location());
}

}  // namespace api
