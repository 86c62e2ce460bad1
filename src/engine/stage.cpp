#include "syntagma/engine/stage.hpp"

#include <map>
#include <utility>

#include "engine/held.hpp"

namespace syntagma {
namespace {

// A sweep goes back and forth between a few stages (train, score), and each has its own inputs.
constexpr std::size_t kCachedStages = 3;

struct RankCache {
  struct Entry {
    std::shared_ptr<const void> value;
    std::size_t turn;  // of its last use
  };
  std::map<std::string, Entry> entries;
  std::pair<std::string, std::shared_ptr<const void>> held;
  const Stage* stage = nullptr;
  std::size_t turn = 0;  // counts the stages that have used the cache
  bool used = false;     // by `stage`
};

thread_local RankCache rank_cache;

}  // namespace

std::shared_ptr<const void> cached_untyped(
    const std::string& name, const std::function<std::shared_ptr<const void>()>& load) {
  auto found = rank_cache.entries.find(name);
  if (found == rank_cache.entries.end())
    found = rank_cache.entries.insert({name, {load(), 0}}).first;
  found->second.turn = rank_cache.turn;
  rank_cache.used = true;
  return found->second.value;
}

std::shared_ptr<const void> held_untyped(const std::string& name,
                                         const std::function<std::shared_ptr<const void>()>& load) {
  if (rank_cache.held.first != name) {
    rank_cache.held = {};
    rank_cache.held = {name, load()};
  }
  return rank_cache.held.second;
}

void age_rank_cache(const Stage* stage) {
  if (stage == nullptr) rank_cache.entries.clear();
  if (std::exchange(rank_cache.stage, stage) == stage) return;
  rank_cache.held = {};
  // Age the cache only if the last stage used it.
  if (std::exchange(rank_cache.used, false)) ++rank_cache.turn;
  std::erase_if(rank_cache.entries, [](const auto& entry) {
    return entry.second.turn + kCachedStages < rank_cache.turn;
  });
}

}  // namespace syntagma
