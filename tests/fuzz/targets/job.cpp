#include "syntagma/job/job.hpp"

#include "fuzz/fuzz.hpp"
#include "syntagma/core/units.hpp"
#include "syntagma/formats/limits.hpp"
#include "syntagma/formats/text_file.hpp"
#include "syntagma/process/process.hpp"
#include "syntagma/store/artifact.hpp"
#include "syntagma/store/records.hpp"

namespace syntagma::fuzz {
namespace {

// A key of each type, so that this target needs no stage.
const Key<bool> kFlag{"a.flag", false, ""};
const Key<std::size_t> kCount{"a.count", 1, "", {.min = 1, .max = 1e6}};
const Key<std::size_t> kOwnSeed{"a.seed", 1, "", {.inherits = "seed"}};
const Key<double> kRate{"a.rate", 0.5, ""};
const Key<std::string> kKind{"b.kind", "cp", "", {.choices = [] { return Texts{"cp", "full"}; }}};
const Key<Texts> kNames{"b.names", {}, ""};
const Key<std::vector<double>> kRates{"b.rates", {}, ""};
const Key<NamedNumbers> kWeights{"b.weights", {}, ""};
const Key<Paths> kFiles{"b.files", {}, ""};

void check_job(std::string_view bytes) {
  auto [toml, flags] = halves(bytes);
  Texts overrides;
  while (!flags.empty()) overrides.emplace_back(take_line(flags));
  const auto path = saved("job.toml", toml);
  const auto read = accepted([&] { return read_job(path, overrides); });
  if (!read) return;
  const std::string resolved = to_toml(*read);
  require(
      accepted([&] { return to_toml(read_job(saved("job.toml", resolved + "#"))); }) == resolved,
      "a resolved job reads back as itself");
  const auto points = accepted([&] { return expand(read->sweep, 1); });
  require(!points || (!points->empty() && points->size() <= kMaxRuns), "a sweep has points");
}

void check_records(std::string_view bytes) {
  const auto [first, second] = halves(bytes);
  require(parse_records(to_record({first, second})) ==
              std::vector<Texts>{{std::string(first), std::string(second)}},
          "a record reads back");
  const Manifest manifest{.stage = std::string(first), .warnings = {std::string(second)}};
  const Manifest back = read_manifest(saved("manifest", to_text(manifest)));
  require(back.stage == first && back.warnings == manifest.warnings, "a manifest reads back");
  try {
    accepted([&] { return read_manifest(saved("manifest", bytes)); });
  } catch (const DamagedFile&) {
    // The store's own refusal, which makes a job compute the artifact again.
  }
}

}  // namespace

void job(std::string_view bytes) {
  check_job(bytes);
  check_records(bytes);
  require(parse_bytes(bytes).value_or(1) > 0, "a size is positive");
  command_words(std::string(bytes));
}

}  // namespace syntagma::fuzz
