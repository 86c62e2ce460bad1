#include "syntagma/stages/corpus/corpus.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/packed_name.hpp"
#include "stages/corpus/corpus_sizes.hpp"
#include "stages/corpus/pairs.hpp"
#include "stages/corpus/stored_corpus.hpp"
#include "stages/corpus/vocabulary_shares.hpp"
#include "syntagma/formats/compress.hpp"

namespace syntagma {

const Key<Paths> kCorpusFiles{
    "corpus.files", {}, "The corpus: CoNLL-U, CoNLL-X or tokenised text; plain or compressed."};
const Key<NamedTexts> kCorpusTagMap{"corpus.tag_map",
                                    {},
                                    "Renames another scheme's tags, in the corpus and in parses, "
                                    "as in { NE = \"PROPN\", \"VV*\" = \"VERB\" }."};
const Key<NamedTexts> kCorpusRelationMap{
    "corpus.relation_map", {}, "The same for relations, as in { sb = \"nsubj\", oa = \"obj\" }."};
const Key<std::string> kCorpusParticles{
    "corpus.particles",
    "apart",
    "Joins a verb's particle to its lemma: \"prefix\" gives ankündigen, and \"suffix\" give_up.",
    {.choices = particle_choices}};

namespace {

const Key<std::string> kCorpusColumns{
    "corpus.columns", "",
    "The files' columns, if not CoNLL-U's, as in \"ID FORM LEMMA XPOS _ HEAD DEPREL\"."};
const Key<std::string> kCorpusFormat{
    "corpus.format",
    "auto",
    "\"text\" has a sentence on each line; \"auto\" looks at each file.",
    {.choices = [] {
      return Texts{"auto", "conllu", "text"};
    }}};
const Key<std::string> kCorpusEncoding{"corpus.encoding", "",
                                       "The files' encoding, as iconv names it, if not UTF-8."};
const Key<std::string> kCorpusOnError{"corpus.on_error",
                                      "stop",
                                      "\"skip\" leaves out faulty sentences, and reports them.",
                                      {.choices = [] {
                                        return Texts{"stop", "skip"};
                                      }}};
const Key<std::size_t> kCorpusPieceBytes{
    "corpus.piece_bytes",
    32 << 20,
    "A larger file is cut into pieces with this much text, which ranks read side by side.",
    {.min = 1024, .max = 256 << 20}};

/// Small files share a partition until so many such runs of them would fill a piece.
constexpr double kRunsInPiece = 32;

/// The columns of "pieces", which cutting a file writes.
enum PieceColumn { kPieceOffset, kPieceLength, kPieceLine, kPieceCopied, kPieceColumns };

std::string as_label_map(const NamedTexts& entries) {
  std::string text;
  for (const auto& [name, label] : entries) text += fmt::format("{}={} ", name, label);
  return text;
}

/// `source` is a Planner or Settings.
ConllScheme label_scheme_from(auto& source) {
  const Texts choices = particle_choices();
  const auto particles = std::ranges::find(choices, source.get(kCorpusParticles)) - choices.begin();
  ConllScheme scheme{.tag_map = as_label_map(source.get(kCorpusTagMap)),
                     .relation_map = as_label_map(source.get(kCorpusRelationMap)),
                     .particles = static_cast<Particles>(particles)};
  LabelMap::of_tags(scheme.tag_map);  // refuses a bad one before any work
  return scheme;
}

std::string copy_name(std::size_t piece) { return "copies/" + std::to_string(piece); }

/// Large files are cut into pieces; then each piece, or run of small files, is encoded as one
/// partition; then the partitions' vocabularies are merged in groups, and then the groups'.
class CorpusStage : public Stage {
 public:
  static constexpr std::string_view kName = "corpus";
  static constexpr int kVersion = 2;

  CorpusStage(Planner& planner, std::string_view files_key)
      : sources_(planner.files(static_cast<const Key<Paths>&>(*find_key(files_key)))),
        format_(planner.get(kCorpusFormat)),
        text_{planner.get(kCorpusEncoding), planner.get(kLanguage) == "en"},
        skip_faults_(planner.get(kCorpusOnError) == "skip"),
        piece_bytes_(planner.get(kCorpusPieceBytes)),
        scheme_(label_scheme(planner)) {
    scheme_.columns = planner.get(kCorpusColumns);
    if (!scheme_.columns.empty()) {
      [[maybe_unused]] const ConllColumns checked(scheme_.columns, planner.where(kCorpusColumns));
    }
    if (sources_.files.empty()) {
      throw InputError(planner.where(kCorpusFiles), "the job needs a corpus, and names none",
                       "set corpus.files");
    }
  }

  // The last two are short, and are counted late so that they do not mislead the time remaining.
  std::size_t rounds() const override {
    return artifact().parts(kMergeRound) > 0 ? kCorpusRounds : kDealRound;
  }
  Lifetime lifetime(std::size_t round) const override {
    return round == kEncodeRound || round == kMergeRound ? Lifetime::artifact : Lifetime::stage;
  }

  std::vector<Task> plan(std::size_t round) const override {
    if (round == kEncodeRound) return plan_partitions();
    std::vector<Task> tasks;
    if (round == kCutRound) {
      for (std::size_t f = 0; f < sources_.files.size(); ++f) {
        if (is_large(f)) tasks.push_back({static_cast<double>(sources_.files[f].bytes), {f}});
      }
      return tasks;
    }
    if (round > kMergeRound) {
      const std::size_t shares = vocabulary_shares(artifact());
      const bool by_group = round == kDealRound && shares > 0;
      return std::vector<Task>(by_group ? artifact().parts(kMergeRound) : shares, {1, {shares}});
    }
    const std::size_t partitions = artifact().parts(kEncodeRound);
    const std::size_t per_group = partitions_per_group(partitions);
    for (std::size_t first = 0, end = 0; first < partitions; first = end) {
      end = std::min(first + per_group, partitions);
      tasks.push_back({static_cast<double>(end - first), {first, end}});
    }
    return tasks;
  }

  void run(const Task& task, H5Writer& part) const override {
    if (task.round == kCutRound) return cut(sources_.files[task.args[0]].path, part);
    if (task.round == kEncodeRound) return encode(task, part);
    if (task.round == kDealRound)
      return deal_words(artifact().part(task.index, kMergeRound), task.args[0], part);
    if (task.round == kShareRound) return merge_share(artifact(), task.index, part);
    merge(kEncodeRound, task.args[0], task.args[1], part);
  }

  bool reads(const Task& task, const std::filesystem::path& file) const override {
    if (task.round > kEncodeRound) return false;
    const std::size_t first = task.args[0],
                      end = task.round == kCutRound ? first + 1 : task.args[1];
    return std::ranges::count(std::span(sources_.files).subspan(first, end - first), file,
                              &Source::path) > 0;
  }

  void finish(H5Writer& result) const override {
    const CorpusNotes notes = vocabulary_shares(artifact()) > 0
                                  ? interleave_shares(artifact(), result)
                                  : merge(kMergeRound, 0, artifact().parts(kMergeRound), result);
    for (const std::string& fault : notes.faults) warn({}, "skipped a sentence: " + fault);
    if (notes.skipped > 0) {
      warn({}, fmt::format("skipped {} faulty sentences of the corpus, and read {}", notes.skipped,
                           notes.sentences));
    }
    if (notes.sentences == 0) {
      throw InputError({sources_.files[0].path}, "the corpus has no sentence that can be read",
                       "check corpus.files and corpus.format");
    }
  }

  Estimate estimate() const override {
    double tokens = 0, largest_piece = 0, pieces = 0;
    for (const Source& file : sources_.files) {
      largest_piece = std::max(
          largest_piece, static_cast<double>(std::min<std::uint64_t>(file.bytes, piece_bytes_)));
      const double share = static_cast<double>(file.bytes) / static_cast<double>(piece_bytes_);
      pieces += std::min(std::ceil(share), kRunsInPiece * share);
      const std::string& name = file.path.native();
      const bool packed = has_packed_name(file.path);
      const bool parsed = name.find("conll") != std::string::npos;
      tokens +=
          static_cast<double>(file.bytes) / (parsed ? (packed ? 4.5 : 40) : (packed ? 2 : 5.5));
    }
    pieces = std::ceil(pieces);
    const auto per_group =
        static_cast<double>(partitions_per_group(static_cast<std::size_t>(pieces)));
    // One rank writes the whole vocabulary, and the pieces are read on all.
    const double merging = 2.5 * vocabulary_bytes(tokens), reading = 3 * largest_piece;
    return {.memory = std::max(merging, reading),
            .disk = 6 * tokens,
            .seconds = tokens / 6e6,
            .size = tokens,
            .tasks = merging > reading ? 1 : pieces,
            .parts = pieces + std::ceil(pieces / per_group)};
  }

 protected:
  bool pairs_ = false;

 private:
  bool is_large(std::size_t file) const { return sources_.files[file].bytes > piece_bytes_; }

  CorpusFormat format_of(const std::filesystem::path& path) const {
    if (format_ == "auto" && scheme_.columns.empty()) return detect_corpus_format(path, text_);
    return format_ == "text" ? CorpusFormat::text : CorpusFormat::conllu;
  }

  // A compressed file cannot be entered in the middle, so its pieces are copied.
  void cut(const std::filesystem::path& path, H5Writer& part) const {
    std::vector<std::uint64_t> cells;
    const CorpusFormat format = format_of(path);
    cut_corpus_file(path, format, text_, piece_bytes_, [&](const CorpusPiece& piece) {
      if (!piece.offset) {
        const std::string copy = compress_quickly(piece.text);
        part.write(copy_name(cells.size() / kPieceColumns),
                   std::span(reinterpret_cast<const std::uint8_t*>(copy.data()), copy.size()));
      }
      cells.insert(cells.end(), {piece.offset.value_or(0), piece.text.size(), piece.first_line,
                                 piece.offset ? 0U : 1U});
    });
    part.write("pieces", cells, {cells.size() / kPieceColumns, kPieceColumns});
    part.set_integer("format", static_cast<int>(format));
  }

  // The arguments are {first file, end file}, and for a piece also {cutting task, piece}.
  std::vector<Task> plan_partitions() const {
    std::vector<Task> tasks;
    std::size_t cut_files = 0;
    for (std::size_t f = 0; f < sources_.files.size(); ++f) {
      if (is_large(f)) {
        const std::size_t pieces = artifact().part(cut_files, kCutRound).shape("pieces")[0];
        for (std::size_t piece = 0; piece < pieces; ++piece) {
          tasks.push_back({static_cast<double>(piece_bytes_), {f, f + 1, cut_files, piece}});
        }
        ++cut_files;
        continue;
      }
      if (tasks.empty() || tasks.back().cost >= static_cast<double>(piece_bytes_) / kRunsInPiece) {
        tasks.push_back({0, {f, f}});
      }
      tasks.back().cost += static_cast<double>(sources_.files[f].bytes);
      ++tasks.back().args[1];
    }
    return tasks;
  }

  void encode(const Task& task, H5Writer& part) const {
    CorpusEncoder encoder(text_, skip_faults_, scheme_);
    if (pairs_) encoder.find_pairs_instead();
    for (std::size_t f = task.args[0]; f < task.args[1]; ++f) {
      const std::filesystem::path& path = sources_.files[f].path;
      if (!is_large(f)) {
        encoder.add(path, format_of(path));
        continue;
      }
      const H5Reader cuts = artifact().part(task.args[2], kCutRound);
      const std::size_t piece = task.args[3];
      const auto row = cuts.read_slab<std::uint64_t>("pieces", {piece, 0}, {1, kPieceColumns});
      std::vector<std::uint8_t> copy;
      if (row[kPieceCopied] != 0) copy = cuts.read<std::uint8_t>(copy_name(piece));
      const ByteRange range{row[kPieceOffset],
                            row[kPieceLength],
                            {reinterpret_cast<const char*>(copy.data()), copy.size()}};
      encoder.add(path, static_cast<CorpusFormat>(cuts.integer("format")),
                  TextPiece{range, {path, row[kPieceLine]}});
    }
    write_partition(part, encoder.partition());
  }

  /// Merges some parts of a round. The last merge also ranks the words.
  CorpusNotes merge(std::size_t round, std::size_t first, std::size_t end, H5Writer& file) const {
    Vocabulary vocabulary;
    CorpusNotes notes;
    std::vector<std::vector<WordId>> maps;
    for (std::size_t member = first; member < end; ++member) {
      const H5Reader part = artifact().part(member, round);
      maps.push_back(merge_vocabulary(part, vocabulary));
      notes.add(part);
    }
    if (round == kMergeRound) {
      const std::vector<WordId> ranks = vocabulary.rank();
      for (std::vector<WordId>& map : maps) {
        for (WordId& id : map) id = ranks[id];
      }
    }
    for (std::size_t i = 0; i < maps.size(); ++i) file.write(id_map_name(first + i), maps[i]);
    write_vocabulary(file, vocabulary);
    notes.write(file);
    return notes;
  }

  const Sources& sources_;
  std::string format_;
  TextOptions text_;
  bool skip_faults_;
  std::size_t piece_bytes_;
  ConllScheme scheme_;
};

class PairCorpusStage : public CorpusStage {
 public:
  static constexpr std::string_view kName = "pair-corpus";
  explicit PairCorpusStage(Planner& planner) : CorpusStage(planner, kCorpusFiles.name) {
    pairs_ = true;
  }
};

}  // namespace

ConllScheme label_scheme(Planner& planner) { return label_scheme_from(planner); }
ConllScheme label_scheme(const Settings& settings) { return label_scheme_from(settings); }

const Stage& plan_pair_corpus(Planner& planner) { return planner.stage<PairCorpusStage>(); }

const Stage& plan_corpus(Planner& planner, const Key<Paths>& files) {
  return planner.stage<CorpusStage>(files.name);
}

}  // namespace syntagma
