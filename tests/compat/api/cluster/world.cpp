#include "syntagma/cluster/world.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(Failure& self, const Failure& view) {
  static_assert(copies<Failure>);
  makes<Failure>({});
  makes<Failure>({.status = field<int>(self.status), .message = field<std::string>(self.message)});
  makes<Failure>({like(self.status), like(self.message)});
  makes<bool>(static_cast<bool>(view));
  is<Failure>(Failure::of(arg<const std::function<void()>&>()));
  view.raise();
}

void use(World&, const World& view) {
  static_assert(moves<World>);
  makes<World>({});
  is<World>(World::join());
  makes<World>({arg<World&&>()});
  is<int>(view.rank());
  is<int>(view.size());
  is<bool>(view.is_root());
  view.together(arg<const std::function<void()>&>());
  view.on_root(arg<const std::function<void()>&>());
  view.broadcast(arg<std::vector<std::string>&>());
  is<std::vector<std::string>>(view.gather(arg<const std::string&>()));
  is<World::Mpi*>(view.mpi());
}

}  // namespace api
