#include "syntagma/formats/text_memo.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(TextMemo<int, 4>& self) {
  makes<TextMemo<int, 4>>({});
  is<int>(self.get(arg<std::string_view>(), arg<char>(), [] { return 1; }));
}

void use_formats_text_memo() { is<std::size_t>(kTextPadding); }

}  // namespace api
