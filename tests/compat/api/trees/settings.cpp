#include "syntagma/trees/settings.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(TreeSettings& self) {
  static_assert(copies<TreeSettings>);
  makes<TreeSettings>({});
  makes<TreeSettings>({.raw_labels = field<bool>(self.raw_labels),
                       .flat = field<bool>(self.flat),
                       .heads = field<HeadRule>(self.heads),
                       .english = field<bool>(self.english),
                       .encoding = field<std::string>(self.encoding),
                       .documents = field<bool>(self.documents),
                       .view = field<std::string>(self.view)});
  makes<TreeSettings>({like(self.raw_labels), like(self.flat), like(self.heads), like(self.english),
                       like(self.encoding), like(self.documents), like(self.view)});
}

void use_trees_settings() {
  static_assert(static_cast<int>(HeadRule::collins) == 0);
  static_assert(static_cast<int>(HeadRule::left) == 1);
  static_assert(static_cast<int>(HeadRule::right) == 2);
}

}  // namespace api
