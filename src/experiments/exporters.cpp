#include "syntagma/experiments/exporters.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "syntagma/core/error.hpp"
#include "syntagma/stages/kernels/gram.hpp"
#include "syntagma/stages/learning/model.hpp"
#include "syntagma/stages/vectors/vector_export.hpp"
#include "syntagma/stages/verbs/verbs.hpp"

namespace syntagma {
namespace {

struct Exporter {
  Texts stages;   ///< whose artifacts it takes
  Texts formats;  ///< the first is the default
  void (*write)(const Artifact&, const ExportRequest&);
  bool picks = false, expands = false;  ///< whether it follows a request's `only` and `expand`
};

const std::vector<Exporter>& exporters() {
  static const std::vector<Exporter> table{
      {{"word-vectors", "triple-vectors"},
       {"word2vec", "word2vec-binary", "tsv", "hdf5"},
       export_vectors,
       true},
      {{"verbs", "phrase-scores"}, {"hdf5"}, export_verbs, true, true},
      {{"gram", "features"}, {"hdf5", "tsv", "libsvm"}, export_matrix},
      {{"learner"}, {"hdf5"}, export_model},
      {{"examples"}, {"libsvm", "hdf5"}, export_examples},
  };
  return table;
}

}  // namespace

void warn_of_ignored_flags(const ExportRequest& request, bool picks, bool expands) {
  if (!picks && !request.only.empty())
    warn({}, "--only is ignored, and all is exported: it picks among vectors or verbs alone");
  if (!expands && request.expand) warn({}, "--expand is ignored: it is for --stage verbs");
}

void export_artifact(const Artifact& artifact, ExportRequest request) {
  const std::string stage = artifact.stage();
  Texts exportable;
  for (const Exporter& exporter : exporters()) {
    exportable.insert(exportable.end(), exporter.stages.begin(), exporter.stages.end());
    if (std::ranges::find(exporter.stages, stage) == exporter.stages.end()) continue;
    if (request.format.empty()) request.format = exporter.formats.front();
    if (std::ranges::find(exporter.formats, request.format) == exporter.formats.end()) {
      throw InputError({artifact.folder()},
                       fmt::format("cannot be exported as '{}'", request.format),
                       suggest(request.format, exporter.formats));
    }
    check_extension(request);
    warn_of_ignored_flags(request, exporter.picks, exporter.expands);
    exporter.write(artifact, request);
    return;
  }
  throw InputError({artifact.folder()},
                   fmt::format("an artifact of the {} stage cannot be exported", stage),
                   fmt::format("these stages' can: {}", fmt::join(exportable, ", ")));
}

}  // namespace syntagma
