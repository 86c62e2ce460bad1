// Sizes and times, for people.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace syntagma {

/// As in "1.5 GiB".
std::string format_bytes(double bytes);

/// As in "2:05" or "1:02:05".
std::string format_duration(double seconds);

/// "512M", "4G", "1.5 GiB": in powers of 1024, and megabytes without a unit, as Slurm has it.
/// Empty for anything else.
std::optional<double> parse_bytes(std::string_view text);

}  // namespace syntagma
