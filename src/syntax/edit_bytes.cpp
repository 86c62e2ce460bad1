#include "syntax/edit_bytes.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace syntagma {
namespace {

/// A row of gains has a lane for each node, one for the node above, and this last one for a zero.
constexpr std::uint8_t kZeroLane = 63;

}  // namespace

ByteColumns::ByteColumns(const EditOrder& order) : size_(order.size()) {
  std::ranges::copy(order.labels, labels_.begin());
  std::uint32_t start = 0;
  for (const std::uint32_t root : order.keyroots) {
    const std::uint32_t first = order.first[root];
    if (registers_.empty() || start + root - first > kZeroLane) {
      registers_.emplace_back().node.fill(kZeroLane);
      start = 0;
    }
    Register& own = registers_.back();
    for (std::uint32_t n = first; n <= root; ++n) {
      const std::uint32_t lane = start + n - first;
      if (n > first && order.first[n] == first) own.children[n] = static_cast<std::uint8_t>(lane);
      if (n == root) break;
      own.node[lane + 1] = static_cast<std::uint8_t>(n);
      own.place[lane + 1] = static_cast<std::uint8_t>(start + order.first[n] - first);
      for (std::uint32_t step = 0; 1U << step <= n - first; ++step)
        own.back[step][lane + 1] = static_cast<std::uint8_t>(lane + 1 - (1U << step));
    }
    start += root - first + 1;
  }
}

#ifdef __x86_64__

ByteGains::ByteGains(const EditGains& gains) {
  if (gains.lists_labels() || !__builtin_cpu_supports("avx512vbmi")) return;
  unit = std::max<Gain>(std::gcd(gains.of_same(), gains.of_other()), 1);
  const Gain most = std::max<Gain>(gains.of_same() / unit, 1);
  most_nodes = static_cast<std::uint32_t>(std::min<Gain>(kZeroLane - 1, UINT8_MAX / most));
  same = static_cast<std::uint8_t>(gains.of_same() / unit);
  other = static_cast<std::uint8_t>(gains.of_other() / unit);
}

namespace {

[[gnu::target("avx512vbmi,avx512bw")]] __m512i lanes_at(const ByteLanes& places, __m512i lanes) {
  return _mm512_maskz_permutexvar_epi8(~0ULL, _mm512_load_si512(&places), lanes);
}

}  // namespace

// As match_along_first_children(), with the running maximum of a row taken in six doubling steps.
[[gnu::target("avx512vbmi,avx512bw")]] Gain ByteColumns::best_gain(
    const EditOrder& rows, const ByteGains& gains, std::vector<ByteLanes>& scratch) const {
  const std::size_t width = registers_.size(), height = rows.size() + 1;
  if (scratch.size() < height * (width + 1)) scratch.resize(height * (width + 1));
  ByteLanes *const subtrees = scratch.data(), *const table = subtrees + height;
  const Register* const columns = registers_.data();

  const __m512i same = _mm512_set1_epi8(static_cast<char>(gains.same));
  const __m512i other = _mm512_maskz_set1_epi8((1ULL << size_) - 1, static_cast<char>(gains.other));
  for (std::size_t n = 0; n + 1 < height; ++n) {
    const __m512i label = _mm512_set1_epi32(static_cast<int>(rows.labels[n]));
    std::uint64_t equal = 0;
    for (std::size_t lane = 0; lane < labels_.size(); lane += 16)
      equal |= std::uint64_t{_mm512_cmpeq_epi32_mask(label, _mm512_loadu_si512(&labels_[lane]))}
               << lane;
    _mm512_store_si512(subtrees + n,
                       _mm512_mask_mov_epi8(other, equal & ((1ULL << size_) - 1), same));
  }
  std::fill_n(table - 1, width + 1, ByteLanes{});  // the node above, and the empty forest

  const std::uint32_t* const firsts = rows.first.data();
  for (const std::uint32_t root : rows.keyroots) {
    const std::uint32_t first = firsts[root];
    for (std::uint32_t n = first;; ++n) {
      ByteLanes* const above = table + (n - first) * width;
      __m512i own = _mm512_load_si512(subtrees + n);
      if (n > first && firsts[n] == first) {
        for (std::size_t r = 0; r < width; ++r)
          own = _mm512_adds_epu8(own, lanes_at(columns[r].children, _mm512_load_si512(above + r)));
        _mm512_store_si512(subtrees + n, own);
      }
      if (n == root) break;
      const ByteLanes* const before = table + (firsts[n] - first) * width;
      for (std::size_t r = 0; r < width; ++r) {
        __m512i best = _mm512_adds_epu8(lanes_at(columns[r].place, _mm512_load_si512(before + r)),
                                        lanes_at(columns[r].node, own));
        for (const ByteLanes& back : columns[r].back)
          best = _mm512_max_epu8(best, lanes_at(back, best));
        _mm512_store_si512(above + width + r, _mm512_max_epu8(best, _mm512_load_si512(above + r)));
      }
    }
  }
  return gains.unit * subtrees[height - 1][size_];
}

#else

ByteGains::ByteGains(const EditGains&) {}

Gain ByteColumns::best_gain(const EditOrder&, const ByteGains&, std::vector<ByteLanes>&) const {
  throw std::logic_error("no tree fits in bytes on this CPU");
}

#endif

}  // namespace syntagma
