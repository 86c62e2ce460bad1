#include "syntagma/pipeline/stage.hpp"

#include <map>

namespace syntagma {
namespace {

// A sweep goes back and forth between a few stages (train, score), and each has its own inputs.
constexpr std::size_t kRememberedStages = 3;

struct Remembered {
  struct Entry {
    std::shared_ptr<const void> value;
    std::size_t turn;
  };
  std::map<std::string, Entry> entries;
  const Stage* stage = nullptr;
  std::size_t turn = 0;
  bool used = false;
};

thread_local Remembered remembered;

}  // namespace

std::shared_ptr<const void> remember_erased(
    const std::string& name, const std::function<std::shared_ptr<const void>()>& load) {
  auto found = remembered.entries.find(name);
  if (found == remembered.entries.end())
    found = remembered.entries.insert({name, {load(), 0}}).first;
  found->second.turn = remembered.turn;
  remembered.used = true;
  return found->second.value;
}

void remember_for(const Stage* stage) {
  if (std::exchange(remembered.stage, stage) == stage) return;
  // A stage that used nothing pushes nothing out.
  if (std::exchange(remembered.used, false)) ++remembered.turn;
  std::erase_if(remembered.entries, [](const auto& entry) {
    return entry.second.turn + kRememberedStages < remembered.turn;
  });
}

}  // namespace syntagma
