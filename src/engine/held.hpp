// A cache for one value that is too large to keep beside others.
#pragma once

#include "syntagma/engine/stage.hpp"

namespace syntagma {

std::shared_ptr<const void> held_untyped(const std::string& name,
                                         const std::function<std::shared_ptr<const void>()>& load);

/// Like cached_on_rank(), but the rank lets go of it as soon as it holds another, or turns to
/// another stage.
template <class Load>
auto held_on_rank(const Artifact& source, std::string_view what, const Load& load) {
  using T = decltype(load());
  const std::string name = (source.folder() / what).native() + typeid(T).name();
  return std::static_pointer_cast<const T>(
      held_untyped(name, [&] { return std::make_shared<const T>(load()); }));
}

}  // namespace syntagma
