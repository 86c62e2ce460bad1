#include "syntagma/verbs/join.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(ModelShare& self) {
  static_assert(copies<ModelShare>);
  makes<ModelShare>({});
  makes<ModelShare>(
      {.model = field<const VerbModel*>(self.model), .weight = field<double>(self.weight)});
  makes<ModelShare>({like(self.model), like(self.weight)});
}

void use(Join&, const Join& view) {
  static_assert(copies<Join>);
  makes<Join>(Join(arg<std::string_view>()));
  makes<Join>(Join(arg<std::string_view>(), arg<const Location&>()));
  is<Join>(view.mixed_with_addition(arg<double>()));
  is<std::span<const ModelShare>>(view.shares());
  is<bool>(view.any(arg<VerbTrait>()));
  is<bool>(view.all(arg<VerbTrait>()));
  is<std::string>(view.trained_models());
  is<std::string>(view.text());
}

void use_verbs_join() { is<Verb>(train_verb(arg<const Join&>(), arg<const Training&>())); }

}  // namespace api
