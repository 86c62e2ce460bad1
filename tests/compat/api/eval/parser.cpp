#include "syntagma/eval/parser.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(Parser& self, const Parser& view) {
  static_assert(copies<Parser>);
  makes<Parser>({});
  makes<Parser>({.command = field<std::vector<std::string>>(self.command),
                 .version = field<std::string>(self.version),
                 .per_machine = field<std::size_t>(self.per_machine),
                 .timeout = field<std::size_t>(self.timeout)});
  makes<Parser>(
      {like(self.command), like(self.version), like(self.per_machine), like(self.timeout)});
  view.parse(arg<std::span<const std::string>>(), arg<const std::filesystem::path&>());
}

void use_eval_parser() {
  is<std::size_t>(kParserTimeoutSeconds);
  is<std::vector<std::string>>(installable_parsers());
  is<Parser>(installed_parser(arg<const std::string&>(), arg<const std::string&>(), arg<bool>()));
}

}  // namespace api
