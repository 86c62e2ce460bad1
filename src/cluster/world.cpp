#include "syntagma/cluster/world.hpp"

#include <fmt/core.h>

#include "cluster/launcher.hpp"
#include "cluster/mpi.hpp"
#include "syntagma/core/error.hpp"

namespace syntagma {
namespace {

// Collective: the lowest rank's failure, thrown on every rank.
void throw_first_failure(const World& world, const Failure& own) {
  std::vector<std::string> first =
      world.gather(own ? std::to_string(own.status) + own.message : "");
  std::erase(first, "");
  first.resize(std::min<std::size_t>(first.size(), 1));
  world.broadcast(first);
  if (!first.empty()) Failure{first[0][0] - '0', first[0].substr(1)}.raise();
}

}  // namespace

Failure Failure::of(const std::function<void()>& action) {
  try {
    action();
    return {};
  } catch (const InputError& error) {
    return {2, error.what()};
  } catch (const std::bad_alloc&) {
    return {1, "out of memory; give each rank more, or see what --dry-run expects"};
  } catch (const std::exception& error) {
    return {1, error.what()};
  } catch (...) {
    return {1, "an error of unknown kind"};
  }
}

void Failure::raise() const {
  if (status == 2) throw InputError(message, "");
  if (status != 0) throw std::runtime_error(message);
}

World::World() = default;
World::~World() = default;
World::World(World&&) noexcept = default;

World World::join() {
  World world;
  const Launcher launcher = find_launcher();
  // Starting MPI takes a third of a second even for one rank, so it is skipped without a launcher.
  if (launcher.offers_mpi) world.mpi_ = std::make_unique<Mpi>();
  // Under a launcher that it does not know, Open MPI silently makes each process a job of one rank.
  if (launcher.processes > world.size()) {
    world.mpi_.reset();
    throw InputError(fmt::format("{} started {} processes that MPI does not connect", launcher.name,
                                 launcher.processes),
                     "use srun --mpi=pmix, or the mpirun of the MPI that syntagma was built with");
  }
  return world;
}

int World::rank() const { return mpi_ ? mpi_->ranks.rank() : 0; }

int World::size() const { return mpi_ ? mpi_->ranks.size() : 1; }

void World::together(const std::function<void()>& action) const {
  throw_first_failure(*this, Failure::of(action));
}

void World::on_root(const std::function<void()>& action) const {
  throw_first_failure(*this, is_root() ? Failure::of(action) : Failure{});
}

void World::broadcast(std::vector<std::string>& texts) const {
  if (is_root()) {
    for (int other = 1; other < size(); ++other) mpi_->ranks.send(other, kFromRoot, texts);
    return;
  }
  await_message(mpi_->ranks, 0, kFromRoot);
  mpi_->ranks.recv(0, kFromRoot, texts);
}

std::vector<std::string> World::gather(const std::string& text) const {
  if (!is_root()) {
    mpi_->ranks.send(0, kToRoot, text);
    return {};
  }
  std::vector<std::string> texts{text};
  for (int other = 1; other < size(); ++other) {
    await_message(mpi_->ranks, other, kToRoot);
    mpi_->ranks.recv(other, kToRoot, texts.emplace_back());
  }
  return texts;
}

}  // namespace syntagma
