#include "syntagma/core/units.hpp"

#include <fmt/core.h>

#include <cctype>
#include <charconv>
#include <cmath>

namespace syntagma {
namespace {

constexpr std::string_view kBytePrefixes = "KMGTP";

}  // namespace

std::string format_bytes(double bytes) {
  std::size_t prefix = 0;
  for (bytes /= 1024; bytes >= 1000 && prefix + 1 < kBytePrefixes.size(); bytes /= 1024) ++prefix;
  return fmt::format("{:.{}f} {}iB", bytes, bytes < 10 ? 1 : 0, kBytePrefixes[prefix]);
}

std::string format_duration(double seconds) {
  const long whole = std::lround(seconds);
  if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

std::optional<double> parse_bytes(std::string_view text) {
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || !std::isfinite(number) || number <= 0) return std::nullopt;
  std::string unit;
  for (const char c : text.substr(static_cast<std::size_t>(end - text.data()))) {
    if (c != ' ') unit += static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  }
  if (unit.empty()) unit = "M";
  const std::size_t prefix = kBytePrefixes.find(unit[0]);
  const std::string rest = unit.substr(1);
  if (prefix == std::string_view::npos || !(rest.empty() || rest == "B" || rest == "IB"))
    return std::nullopt;
  return number * std::pow(1024.0, static_cast<double>(prefix + 1));
}

}  // namespace syntagma
