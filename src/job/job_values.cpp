#include "job/job_values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "syntagma/formats/limits.hpp"
#include "syntagma/job/sources.hpp"

namespace syntagma {
namespace {

constexpr std::size_t kSampledRangeValues = 1001;

// Each overload fills its value from a node, and returns false if the node has another type.
struct NodeReader {
  const JobEntry& entry;

  bool read(const toml::node& node, bool& value) const {
    value = node.value_or(false);
    return node.is_boolean();
  }
  bool read(const toml::node& node, double& value) const {
    value = node.value_or(0.0);
    return node.is_number();
  }
  bool read(const toml::node& node, std::size_t& value) const {
    const std::int64_t whole = node.is_number() ? node.value<std::int64_t>().value_or(-1) : -1;
    value = static_cast<std::size_t>(whole);
    return whole >= 0;
  }
  bool read(const toml::node& node, std::string& value) const {
    value = node.value_or(std::string());
    return node.is_string();
  }
  template <class T>
  bool read(const toml::node& node, std::vector<T>& items) const {
    items.clear();
    const auto add = [&](const toml::node& item) { return read(item, items.emplace_back()); };
    return node.is_array() ? std::ranges::all_of(*node.as_array(), add) : add(node);
  }
  template <class T>
  bool read(const toml::node& node, std::vector<std::pair<std::string, T>>& items) const {
    items.clear();
    if (!node.is_table()) return false;
    for (const auto& [name, item] : *node.as_table()) {
      if (!read(item, items.emplace_back(name.str(), T{}).second)) return false;
    }
    return true;
  }
  bool read(const toml::node& node, Paths& paths) const {
    if (!read(node, paths.patterns)) return false;
    for (std::string& pattern : paths.patterns)
      pattern = resolve_path(pattern, entry.base, entry.where);
    return true;
  }
};

std::vector<double> range_values(const AnyKey& key, const JobEntry& entry, bool sampled) {
  const auto refuse = [&](const std::string& cause) {
    throw InputError(
        entry.where, fmt::format("the range of {} {}", key.name, cause),
        "write { from = 1, to = 64, count = 7, scale = \"log\" }, or step in place of count");
  };
  const toml::table& range = *entry.node->as_table();
  const std::vector<std::string> fields{"from", "to", "count", "step", "scale"};
  for (const auto& [name, value] : range) {
    if (std::ranges::find(fields, name.str()) == fields.end())
      refuse(fmt::format("has no field '{}'", name.str()));
    if (name != "scale" && !value.is_number())
      refuse(fmt::format("needs a number for {}", name.str()));
  }
  const double from = range["from"].value_or<double>(NAN), to = range["to"].value_or<double>(NAN);
  if (!std::isfinite(from) || !std::isfinite(to)) refuse("needs from and to");
  const std::string scale =
      range.contains("scale") ? range["scale"].value_or(std::string()) : "linear";
  const bool logarithmic = scale == "log";
  if (!logarithmic && scale != "linear") refuse("has a scale other than linear or log");
  if (logarithmic && (from <= 0 || to <= 0)) refuse("must be positive on a log scale");
  if (range.contains("count") && range.contains("step")) refuse("has both count and step");

  const auto scaled = [&](double x) { return logarithmic ? std::log(x) : x; };
  const double span = scaled(to) - scaled(from);
  const bool whole = std::holds_alternative<std::size_t>(key.fallback);
  double count = range["count"].value_or(static_cast<double>(kSampledRangeValues));
  double step = count > 1 ? span / (count - 1) : 0;
  if (range.contains("step") || (!range.contains("count") && whole && !logarithmic)) {
    step = scaled(range["step"].value_or(1.0));  // on a log scale, a factor
    count = std::floor(span / step + 1e-9) + 1;
  } else if (!range.contains("count") && !sampled) {
    refuse("needs a count or a step");
  }
  if (!(count >= 1 && count <= kMaxRangeValues) || count != std::floor(count)) {
    refuse(fmt::format("must have from 1 to {} values", kMaxRangeValues));
  }

  std::vector<double> values;
  for (std::size_t i = 0; i < static_cast<std::size_t>(count); ++i) {
    double x = scaled(from) + static_cast<double>(i) * step;
    if (std::abs(x) < 1e-12 * std::abs(span)) x = 0;
    if (logarithmic) x = std::exp(x);
    // Twelve digits make 0.3 of 0.1 + 0.2, so a range and a list name the same artifacts.
    x = whole ? std::round(x) : std::strtod(fmt::format("{:.12g}", x).c_str(), nullptr);
    if (values.empty() || x != values.back()) values.push_back(x);
  }
  return values;
}

// Whether `name`, less any prefix of a sweep, is a key.
bool names_a_key(std::string_view name) {
  if (find_key(name) != nullptr) return true;
  if (name.starts_with("sweep.")) return find_key(name.substr(6)) != nullptr;
  return name.starts_with("tune.") && find_key(name.substr(5)) != nullptr;
}

}  // namespace

const AnyKey& require_key(const std::string& name, const Location& where) {
  if (const AnyKey* key = find_key(name)) return *key;
  std::vector<std::string> names, same_ending;
  const std::string_view ending = std::string_view(name).substr(name.rfind('.') + 1);
  for (const AnyKey* key : all_keys()) {
    names.emplace_back(key->name);
    if (key->name.substr(key->name.rfind('.') + 1) == ending) same_ending.emplace_back(key->name);
  }
  throw InputError(where, fmt::format("unknown key '{}'", name),
                   suggest(name, same_ending.empty() ? names : same_ending));
}

SettingRef setting_from(const AnyKey& key, const toml::node& node, const JobEntry& entry) {
  Value value = key.fallback;
  const auto reads = [&](const toml::node& given) {
    return std::visit([&](auto& v) { return NodeReader{entry}.read(given, v); }, value);
  };
  if (!reads(node)) {
    const toml::array* list = &node == entry.node ? node.as_array() : nullptr;
    const bool several = list != nullptr && list->size() > 1 && std::ranges::all_of(*list, reads) &&
                         !key.name.starts_with("benchmark.");
    throw InputError(
        entry.where, fmt::format("{} has a value of the wrong type", key.name),
        fmt::format("give {}{}", describe_type(key),
                    several ? fmt::format(", or try several as sweep.{}", key.name) : ""));
  }
  return make_setting(key, std::move(value), entry.where);
}

std::vector<SettingRef> settings_from(const AnyKey& key, const JobEntry& entry, bool sampled) {
  std::vector<SettingRef> settings;
  if (const toml::array* list = entry.node->as_array()) {
    for (const toml::node& node : *list) settings.push_back(setting_from(key, node, entry));
  } else if (entry.node->is_table() && key.is_numeric()) {
    for (const double x : range_values(key, entry, sampled)) {
      settings.push_back(setting_from(key, toml::value<double>(x), entry));
    }
  } else {
    settings.push_back(setting_from(key, *entry.node, entry));
  }
  if (settings.empty()) {
    throw InputError(entry.where, fmt::format("{} is given no values", key.name),
                     "list at least one");
  }
  return settings;
}

void flatten(const toml::table& table, const std::string& prefix, const JobEntry& origin,
             std::vector<JobEntry>& entries) {
  std::vector<std::pair<std::string, const toml::node*>> nodes;
  for (const auto& [name, node] : table)
    nodes.emplace_back(prefix + std::string(name.str()), &node);
  std::ranges::sort(nodes, {}, [](const auto& named) {
    const toml::source_position begin = named.second->source().begin;
    return std::pair(begin.line, begin.column);
  });
  for (const auto& [name, node] : nodes) {
    if (node->is_table() && !names_a_key(name) && name != "benchmark") {
      if (node->as_table()->empty() && !keys_behind(name + ".weight").empty()) {
        throw InputError({origin.where.file, node->source().begin.line},
                         fmt::format("[{}] is empty", name), "give it a key, such as weight = 1");
      }
      flatten(*node->as_table(), name + ".", origin, entries);
    } else {
      const std::size_t line = origin.where.line == 0 ? 0 : node->source().begin.line;
      entries.push_back({name, node, {origin.where.file, line}, origin.base});
    }
  }
}

}  // namespace syntagma
