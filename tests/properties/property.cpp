#include "properties/property.hpp"

#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <sstream>

#include "syntagma/core/error.hpp"

namespace syntagma::test {
namespace {

std::uint64_t variable_or(const char* name, std::uint64_t fallback) {
  const char* value = std::getenv(name);
  return value != nullptr ? std::stoull(value) : fallback;
}

std::string draw_constituent(std::size_t depth) {
  if (depth == 0 || draw(0, 2) == 0) {
    const auto tag = draw_from<std::string>({"NN", "VB", "DT"});
    return "(" + tag + " " + draw_from<std::string>({"dog", "cat", "see", "Éa", "-LRB-"}) + ")";
  }
  std::string text = "(" + draw_from<std::string>({"NP", "VP"});
  for (std::size_t n = draw(1, 3); n > 0; --n) text += " " + draw_constituent(depth - 1);
  return text + ")";
}

}  // namespace

void for_all(int cases, const std::function<void()>& property) {
  const WarningScope quiet([](const std::string&) {});
  rc::detail::TestParams params;
  params.seed = variable_or("SYNTAGMA_SEED", 1);
  params.maxSuccess = static_cast<int>(variable_or("SYNTAGMA_CASES", cases));
  rc::detail::TestListenerAdapter silent;
  const std::unordered_map<std::string, rc::detail::Reproduce> to_reproduce;
  const auto result = rc::detail::checkTestable([&] { property(); }, rc::detail::TestMetadata{},
                                                params, silent, to_reproduce);
  if (result.is<rc::detail::SuccessResult>()) return;
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  ADD_FAILURE() << "with SYNTAGMA_SEED=" << params.seed << ": " << message.str();
}

// At the nominal size, since a range otherwise starts narrow, and a property may have few cases.
std::size_t draw(std::size_t low, std::size_t high) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1));
}

std::string draw_text(std::size_t least, std::size_t most, std::string_view extra) {
  std::vector<std::string> characters{"a", "b", "Z", "7", "-", "'", "é", "ß", "日", "𝒳"};
  for (const char c : extra) characters.emplace_back(1, c);
  std::string text;
  for (std::size_t n = draw(least, most); n > 0; --n) text += draw_from(characters);
  return text;
}

std::vector<std::size_t> draw_cuts(std::size_t size) {
  std::vector<std::size_t> cuts{0, size};
  for (std::size_t n = draw(1, 3); n > 0; --n) cuts.push_back(draw(0, size));
  std::ranges::sort(cuts);
  return cuts;
}

std::string draw_brackets() {
  const std::string first = draw_constituent(2);
  return "(S " + first + " " + draw_constituent(3) + ")";
}

void require_near(double found, double expected, double tolerance, const std::string& about) {
  if (std::isfinite(found) && std::abs(found - expected) <= tolerance) return;
  std::ostringstream message;
  message.precision(12);
  message << about << "\nfound " << found << ", expected " << expected << " within " << tolerance;
  throw std::runtime_error(message.str());
}

}  // namespace syntagma::test
