// A job as TOML again.
#include <fmt/core.h>

#include <algorithm>

#include "syntagma/job/job.hpp"

namespace syntagma {
namespace {

std::string section_lines(const Settings& settings, std::string_view prefix) {
  std::string text;
  for (const SettingRef& setting : settings.all()) {
    const std::string_view name = setting->key->name;
    if (prefix.empty() ? name.find('.') == std::string_view::npos : name.starts_with(prefix)) {
      text += fmt::format("{} = {}\n", name.substr(prefix.size()), setting->text);
    }
  }
  return text;
}

void append_item(std::string& list, std::string_view item) {
  if (!list.empty()) list += ", ";
  list += item;
}

}  // namespace

std::string to_toml(const Sweep& sweep) {
  std::string text, zips, exclusions;
  for (const Axis& axis : sweep.axes) {
    std::string names;
    for (std::size_t k = 0; k < axis.front().size(); ++k) {
      std::string values;
      for (const Choice& choice : axis) append_item(values, choice[k]->text);
      const std::string name = fmt::format("\"{}\"", axis.front()[k]->key->name);
      text += fmt::format("{} = [{}]\n", name, values);
      append_item(names, name);
    }
    if (axis.front().size() > 1) append_item(zips, "[" + names + "]");
  }
  for (const Choice& excluded : sweep.excluded) {
    std::string terms;
    for (const SettingRef& s : excluded)
      append_item(terms, fmt::format("\"{}\" = {}", s->key->name, s->text));
    append_item(exclusions, "{" + terms + "}");
  }
  if (!zips.empty()) text += "zip = [" + zips + "]\n";
  if (!exclusions.empty()) text += "exclude = [" + exclusions + "]\n";
  if (sweep.samples > 0) text += fmt::format("samples = {}\n", sweep.samples);
  return text;
}

std::string to_toml(const Job& job) {
  std::string text = section_lines(job.settings, "");
  std::vector<std::string> sections = job.sections;
  std::erase(sections, "tune");
  std::ranges::sort(sections);
  for (const std::string& section : sections) {
    text += fmt::format("\n[{}]\n{}", section, section_lines(job.settings, section + "."));
  }
  for (const Benchmark& benchmark : job.benchmarks) {
    text += "\n[[benchmark]]\n" + section_lines(benchmark.settings, "benchmark.");
  }
  const std::string tune = section_lines(job.settings, "tune.") + to_toml(job.tune);
  if (!tune.empty()) text += "\n[tune]\n" + tune;
  if (!job.sweep.axes.empty()) text += "\n[sweep]\n" + to_toml(job.sweep);
  return text;
}

}  // namespace syntagma
