// The stage "shards": raw text to a parsed corpus, for `syntagma parse`.
#pragma once

#include "syntagma/engine/planner.hpp"
#include "syntagma/formats/raw_text.hpp"

namespace syntagma {

/// Parses `files` with [parser] into `folder`/FILE-BATCH.conllu.zst, `parser.batch` paragraphs to a
/// shard. A shard that is there already is kept; the stage fails with InputError if the folder's
/// shards are of other text or another parser. Its result has the integers "shards", "sentences",
/// "tokens" and "failures", the sentences without dependencies.
const Stage& plan_shards(Planner& planner, const Texts& files, const RawTextOptions& options,
                         const std::filesystem::path& folder);

}  // namespace syntagma
