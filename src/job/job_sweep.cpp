// The [sweep] and [tune] sections of a job file.
#include <fmt/core.h>

#include <algorithm>

#include "job/job_values.hpp"
#include "syntagma/formats/limits.hpp"

namespace syntagma {
namespace {

std::size_t positive_count(const JobEntry& entry) {
  const std::int64_t count = entry.node->is_integer() ? entry.node->value_or<std::int64_t>(0) : 0;
  if (count < 1 || count > static_cast<std::int64_t>(kMaxRuns)) {
    throw InputError(entry.where, entry.name + " is not a usable count",
                     fmt::format("give a whole number from 1 to {}", kMaxRuns));
  }
  return static_cast<std::size_t>(count);
}

std::vector<Axis>::iterator axis_of(Sweep& sweep, const AnyKey& key) {
  return std::ranges::find_if(sweep.axes, [&](const Axis& axis) {
    return std::ranges::any_of(axis.front(), [&](const SettingRef& s) { return s->key == &key; });
  });
}

void add_axis(Sweep& sweep, const std::vector<SettingRef>& values) {
  const Setting& first = *values.front();
  if (first.key->name.starts_with("benchmark.") || first.key->name.starts_with("slurm.")) {
    throw InputError(first.where, fmt::format("{} cannot be swept", first.key->name),
                     "it belongs to the whole job; a job may have several [[benchmark]] sections");
  }
  if (axis_of(sweep, *first.key) != sweep.axes.end()) {
    throw InputError(first.where, fmt::format("{} is swept twice", first.key->name),
                     "list its values once");
  }
  Axis& axis = sweep.axes.emplace_back();
  for (const SettingRef& value : values) axis.push_back({value});
}

bool is_fixed(const Settings& fixed, const AnyKey& key) {
  const Setting* setting = fixed.find(key);
  return setting != nullptr && setting->key == &key;
}

std::vector<Axis>::iterator require_axis(Sweep& sweep, const AnyKey& key, const JobEntry& entry) {
  const auto axis = axis_of(sweep, key);
  if (axis != sweep.axes.end()) return axis;
  throw InputError(entry.where,
                   fmt::format("{} names {}, which is not swept", entry.name, key.name),
                   "list its values in the same section");
}

void zip_group(Sweep& sweep, const toml::array& names, const JobEntry& entry,
               const Settings& fixed) {
  const AnyKey* first = nullptr;
  for (const toml::node& name : names) {
    const AnyKey& key = require_key(name.value_or(std::string()), entry.where);
    if (is_fixed(fixed, key)) continue;
    const auto axis = require_axis(sweep, key, entry);
    if (first == nullptr) first = &key;
    const auto joined = axis_of(sweep, *first);
    if (axis == joined) continue;
    if (axis->size() != joined->size()) {
      throw InputError(entry.where,
                       fmt::format("{} has {} values and {} has {}", first->name, joined->size(),
                                   key.name, axis->size()),
                       "zipped keys need equally many");
    }
    for (std::size_t i = 0; i < axis->size(); ++i) {
      (*joined)[i].insert((*joined)[i].end(), (*axis)[i].begin(), (*axis)[i].end());
    }
    sweep.axes.erase(axis);
  }
}

void apply_zip(Sweep& sweep, const JobEntry& entry, const Settings& fixed) {
  const toml::array* groups = entry.node->as_array();
  if (groups != nullptr && groups->is_homogeneous(toml::node_type::string)) {
    zip_group(sweep, *groups, entry, fixed);
  } else if (groups != nullptr &&
             (groups->empty() || groups->is_homogeneous(toml::node_type::array))) {
    for (const toml::node& group : *groups) zip_group(sweep, *group.as_array(), entry, fixed);
  } else {
    throw InputError(entry.where, "zip is not a list of lists of keys",
                     "write zip = [[\"a.x\", \"b.y\"]]");
  }
}

void apply_exclude(Sweep& sweep, const JobEntry& entry, const Settings& fixed) {
  const toml::array* points = entry.node->as_array();
  if (points == nullptr || !(points->empty() || points->is_array_of_tables())) {
    throw InputError(entry.where, "exclude is not a list of tables",
                     "write exclude = [{ \"a.x\" = 1, \"b.y\" = 2 }]");
  }
  for (const toml::node& point : *points) {
    std::vector<JobEntry> terms;
    flatten(*point.as_table(), "", entry, terms);
    Choice excluded;
    bool possible = true;
    for (const JobEntry& term : terms) {
      const AnyKey& key = require_key(term.name, term.where);
      const SettingRef setting = setting_from(key, *term.node, term);
      if (is_fixed(fixed, key)) {
        possible = possible && fixed.find(key)->text == setting->text;
        continue;
      }
      require_axis(sweep, key, entry);
      excluded.push_back(setting);
    }
    if (possible && !excluded.empty()) sweep.excluded.push_back(std::move(excluded));
  }
}

}  // namespace

Sweep sweep_from(const std::vector<JobEntry>& entries, const Settings& fixed, std::size_t seed) {
  Sweep sweep;
  for (const JobEntry& entry : entries) {
    if (entry.name == "samples") sweep.samples = positive_count(entry);
  }
  for (const JobEntry& entry : entries) {
    if (entry.name == "seeds") {
      std::vector<SettingRef> seeds(positive_count(entry));
      for (std::size_t i = 0; i < seeds.size(); ++i)
        seeds[i] = make_setting(kSeed, seed + i, entry.where);
      add_axis(sweep, seeds);
    } else if (entry.name != "samples" && entry.name != "zip" && entry.name != "exclude") {
      const AnyKey& key = require_key(entry.name, entry.where);
      if (!is_fixed(fixed, key)) add_axis(sweep, settings_from(key, entry, sweep.samples > 0));
    }
  }
  for (const JobEntry& entry : entries) {
    if (entry.name == "zip") apply_zip(sweep, entry, fixed);
    if (entry.name == "exclude") apply_exclude(sweep, entry, fixed);
  }
  return sweep;
}

}  // namespace syntagma
