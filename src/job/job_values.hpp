// From TOML nodes to settings. Only the files that include this header see toml++.
#pragma once

#include <toml++/toml.h>

#include "syntagma/job/job.hpp"

namespace syntagma {

/// A value in the job file or on the command line, under its dotted name.
struct JobEntry {
  std::string name;
  const toml::node* node;
  Location where;
  std::filesystem::path base;  ///< where its relative paths start
};

/// The key of this name; else throws InputError with the nearest.
const AnyKey& require_key(const std::string& name, const Location& where);

/// `node`, which is the entry's or a part of it, as a setting of `key`. Throws InputError.
SettingRef setting_from(const AnyKey& key, const toml::node& node, const JobEntry& entry);

/// The values that a sweep gives a key: a list, a range or one value. `sampled` allows a range of
/// real numbers without a count.
std::vector<SettingRef> settings_from(const AnyKey& key, const JobEntry& entry, bool sampled);

/// The entries of [sweep] or [tune], without that prefix. `fixed` has the keys set by --set, which
/// leave the sweep.
Sweep sweep_from(const std::vector<JobEntry>& entries, const Settings& fixed, std::size_t seed);

/// Adds the entries of a table, in the file's order, looking into each inner table that is not
/// itself the value of a key.
void flatten(const toml::table& table, const std::string& prefix, const JobEntry& origin,
             std::vector<JobEntry>& entries);

}  // namespace syntagma
