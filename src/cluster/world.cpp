#include "syntagma/cluster/world.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "cluster/mpi.hpp"
#include "syntagma/core/error.hpp"

namespace syntagma {
namespace {

int number_in_environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? std::atoi(value) : 0;
}

// Starting MPI takes a third of a second even for one rank, so it is skipped without a launcher.
bool launched() {
  for (const char* name : {"OMPI_COMM_WORLD_SIZE", "PMIX_RANK", "PMI_RANK"}) {
    if (std::getenv(name) != nullptr) return true;
  }
  return false;
}

// Collective: the lowest rank's failure, thrown on every rank.
void agree(const World& world, const Failure& own) {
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
  if (launched()) world.mpi_ = std::make_unique<Mpi>();
  const int started = number_in_environment("SLURM_STEP_NUM_TASKS");
  // Under mpirun the step is that of its daemons, one to a node.
  const bool by_mpirun = std::getenv("OMPI_COMM_WORLD_SIZE") != nullptr;
  if (started > world.size() && !by_mpirun) {
    world.mpi_.reset();
    throw InputError(fmt::format("srun started {} processes that MPI does not connect", started),
                     "use srun --mpi=pmix, or mpirun");
  }
  return world;
}

int World::rank() const { return mpi_ ? mpi_->ranks.rank() : 0; }

int World::size() const { return mpi_ ? mpi_->ranks.size() : 1; }

void World::together(const std::function<void()>& action) const {
  agree(*this, Failure::of(action));
}

void World::on_root(const std::function<void()>& action) const {
  agree(*this, is_root() ? Failure::of(action) : Failure{});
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
