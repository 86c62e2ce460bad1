// A job as TOML again.
#include <fmt/ranges.h>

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

}  // namespace

std::string to_toml(const Sweep& sweep) {
  std::string text;
  std::vector<std::string> zips, exclusions;
  for (const Axis& axis : sweep.axes) {
    std::vector<std::string> names;
    for (std::size_t k = 0; k < axis.front().size(); ++k) {
      std::vector<std::string> values;
      for (const Choice& choice : axis) values.push_back(choice[k]->text);
      names.push_back(fmt::format("\"{}\"", axis.front()[k]->key->name));
      text += fmt::format("{} = [{}]\n", names.back(), fmt::join(values, ", "));
    }
    if (names.size() > 1) zips.push_back(fmt::format("[{}]", fmt::join(names, ", ")));
  }
  for (const Choice& excluded : sweep.excluded) {
    std::vector<std::string> terms;
    for (const SettingRef& s : excluded)
      terms.push_back(fmt::format("\"{}\" = {}", s->key->name, s->text));
    exclusions.push_back(fmt::format("{{{}}}", fmt::join(terms, ", ")));
  }
  if (!zips.empty()) text += fmt::format("zip = [{}]\n", fmt::join(zips, ", "));
  if (!exclusions.empty()) text += fmt::format("exclude = [{}]\n", fmt::join(exclusions, ", "));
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
