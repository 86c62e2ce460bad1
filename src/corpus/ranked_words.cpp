#include "corpus/ranked_words.hpp"

#include <queue>

namespace syntagma {

std::vector<std::string_view> split_keys(std::string_view list) {
  std::vector<std::string_view> keys;
  for (; !list.empty(); list.remove_prefix(keys.back().size() + 1))
    keys.push_back(list.substr(0, list.find('\n')));
  return keys;
}

InterleavedWords interleave(std::span<const RankedWords> lists) {
  struct Head {
    std::uint64_t count;
    std::string_view key;
    std::size_t list;
  };
  const auto later = [](const Head& a, const Head& b) {
    return a.count != b.count ? a.count < b.count : a.key > b.key;
  };
  std::priority_queue<Head, std::vector<Head>, decltype(later)> heads(later);
  InterleavedWords all{.ids = std::vector<std::vector<WordId>>(lists.size())};
  const auto offer = [&](std::size_t list, const char* key) {
    const std::size_t next = all.ids[list].size();
    if (next == lists[list].counts.size()) return;
    const std::string_view rest(key, lists[list].keys.data() + lists[list].keys.size());
    heads.push({lists[list].counts[next], rest.substr(0, rest.find('\n')), list});
  };
  for (std::size_t list = 0; list < lists.size(); ++list) offer(list, lists[list].keys.data());
  while (!heads.empty()) {
    const auto [count, key, list] = heads.top();
    heads.pop();
    all.words.keys.append(key).push_back('\n');
    all.words.documents.push_back(lists[list].documents[all.ids[list].size()]);
    all.ids[list].push_back(static_cast<WordId>(all.words.counts.size()));
    all.words.counts.push_back(count);
    offer(list, key.data() + key.size() + 1);
  }
  return all;
}

}  // namespace syntagma
