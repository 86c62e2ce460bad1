#include "syntagma/formats/penn.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(Bracket& self) {
  static_assert(copies<Bracket>);
  makes<Bracket>({});
  makes<Bracket>({.label = field<std::string>(self.label),
                  .children = field<std::vector<std::uint32_t>>(self.children),
                  .bare = field<bool>(self.bare),
                  .spaced = field<bool>(self.spaced)});
  makes<Bracket>({like(self.label), like(self.children), like(self.bare), like(self.spaced)});
}

void use(PennReader& self, const PennReader& view) {
  makes<PennReader>({arg<std::string_view>(), arg<Location>()});
  makes<PennReader>(PennReader(arg<LineReader&>()));
  is<bool>(self.next(arg<std::vector<Bracket>&>()));
  is<const Location&>(view.location());
}

void use(TreeExample::View& self) {
  static_assert(copies<TreeExample::View>);
  makes<TreeExample::View>({});
  makes<TreeExample::View>(
      {.name = field<std::string>(self.name), .brackets = field<std::string_view>(self.brackets)});
  makes<TreeExample::View>({like(self.name), like(self.brackets)});
}

void use(TreeExample& self) {
  static_assert(copies<TreeExample>);
  makes<TreeExample>({});
  makes<TreeExample>({.label = field<std::string>(self.label),
                      .views = field<std::vector<TreeExample::View>>(self.views)});
  makes<TreeExample>({like(self.label), like(self.views)});
}

void use_formats_penn() {
  is<TreeExample>(parse_tree_example(arg<std::string_view>(), arg<const Location&>()));
  is<bool>(is_tree_comment(arg<std::string_view>()));
}

}  // namespace api
