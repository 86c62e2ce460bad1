#include "stages/verbs/composed.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "store/slices.hpp"
#include "syntagma/formats/text_file.hpp"

namespace syntagma {
namespace {

/// The first round cuts the input, and each task of the second composes a piece.
class ComposedStage : public Stage {
 public:
  static constexpr std::string_view kName = "composed";
  static constexpr int kVersion = 1;

  ComposedStage(Planner& planner, const ComposeRequest& request) : request_(request) {
    const Source& source = planner.file_or_pipe(request.input.path);
    request_.input.path = source.path;
    bytes_ = static_cast<double>(source.bytes);
  }

  std::size_t rounds() const override { return 2; }
  Lifetime lifetime(std::size_t round) const override {
    return round == 0 ? Lifetime::stage : Lifetime::artifact;
  }

  std::vector<Task> plan(std::size_t round) const override {
    return std::vector<Task>(round == 0 ? 1 : SlicedPart(artifact(), {0, 0}).length("first_lines"));
  }

  void run(const Task& task, H5Writer& part) const override {
    if (task.round == 0) return cut(part);
    if (!composer_) composer_ = request_.open();
    if (!reader_) reader_.emplace(composer_->words);
    const SlicedPart pieces(artifact(), {0, 0});
    const auto bytes = pieces.read<std::uint8_t>(fmt::format("pieces/{}", task.index));
    const ReadPhrases phrases = request_.input.read(
        static_cast<PhraseInputFormat>(pieces.read<int>("format")[0]),
        {bytes_of<std::uint8_t>(bytes), pieces.read<std::uint64_t>("first_lines")[task.index]},
        *reader_);
    const ComposedRows rows = composer_->compose_rows(phrases.trees);

    std::string texts;
    std::vector<std::uint8_t> covered;
    for (const PhraseTree& tree : phrases.trees) texts.append(tree.text).push_back('\n');
    for (const Coverage how : rows.covered) covered.push_back(static_cast<std::uint8_t>(how));
    skip_sync(part);
    part.write_matrix("vectors", rows.vectors);
    part.set_integer("first_wordwise_column",
                     static_cast<std::int64_t>(rows.first_wordwise_column));
    part.write("covered", covered);
    part.write("wordwise", std::vector<std::uint8_t>(rows.wordwise.begin(), rows.wordwise.end()));
    part.write("lines", phrases.lines);
    part.write("texts",
               std::span(reinterpret_cast<const std::uint8_t*>(texts.data()), texts.size()));
    if (composer_->settings.plausibility > 0) part.write("plausibility", rows.plausibility);
  }

  Estimate estimate() const override {
    constexpr double kBytesInPhrase = 25;
    const double phrases = 1 + bytes_ / kBytesInPhrase,
                 each = static_cast<double>(phrases_in_piece());
    return {.memory = request_.model_bytes + (4 * request_.width + 600) * std::min(phrases, each),
            .disk = 4 * request_.width * phrases,
            .seconds = phrases / 5e4,
            .tasks = std::ceil(phrases / each)};
  }

 private:
  std::size_t phrases_in_piece() const {
    constexpr double kMostNumbers = 1 << 24;
    const double most = request_.input.parser ? 2000 : 16384;
    return static_cast<std::size_t>(std::clamp(kMostNumbers / request_.width, 1.0, most));
  }

  void cut(H5Writer& part) const {
    const PhraseInputFormat format =
        request_.format ? *request_.format : request_.input.detect_format();
    std::vector<std::uint64_t> first_lines;
    request_.input.cut(format, phrases_in_piece(), [&](const PhrasePiece& piece) {
      write_slice(
          part, fmt::format("pieces/{}", first_lines.size()),
          std::span(reinterpret_cast<const std::uint8_t*>(piece.text.data()), piece.text.size()));
      first_lines.push_back(piece.first_line);
    });
    skip_sync(part);
    write_slice(part, "first_lines", first_lines);
    write_slice(part, "format", std::vector{static_cast<int>(format)});
  }

  ComposeRequest request_;
  double bytes_ = 0;
  mutable std::optional<Composer> composer_;
  mutable std::optional<PhraseReader> reader_;
};

template <class T>
void append_array(std::vector<T>& all, const H5Reader& part, const std::string& name) {
  if (part.has(name)) std::ranges::copy(part.read<T>(name), std::back_inserter(all));
}

}  // namespace

void ComposeRequest::note_in(Planner& planner) const {
  planner.add_to_digest(identity);
  for (const auto& file : model_files) planner.file(file);
  planner.add_to_digest(format);
  const ConllScheme& scheme = input.scheme;
  planner.add_to_digest(
      Texts{input.text.encoding, scheme.columns, scheme.tag_map, scheme.relation_map});
  planner.add_to_digest(scheme.particles);
  planner.add_to_digest(input.text.english);
  if (!input.parser) return;
  planner.add_to_digest(input.parser->command);
  planner.add_to_digest(input.parser->version);
}

const Stage& plan_composed(Planner& planner, const ComposeRequest& request) {
  return planner.stage<ComposedStage>(request);
}

// A piece has only the columns that its own phrases use.
std::array<std::size_t, 5> export_composed(const Artifact& composed,
                                           const std::filesystem::path& output) {
  const std::size_t parts = composed.parts(1);
  const auto split_of = [](const H5Reader& part) {
    return static_cast<std::size_t>(part.integer("first_wordwise_column"));
  };
  std::size_t clause_columns = 0, word_columns = 0;
  std::vector<std::uint8_t> covered, wordwise, bytes;
  std::vector<std::uint64_t> lines;
  Numbers plausibility;
  for (std::size_t p = 0; p < parts; ++p) {
    const H5Reader part = composed.part(p, 1);
    clause_columns = std::max(clause_columns, split_of(part));
    word_columns = std::max(word_columns, part.shape("vectors")[1] - split_of(part));
    append_array(covered, part, "covered");
    append_array(wordwise, part, "wordwise");
    append_array(lines, part, "lines");
    append_array(bytes, part, "texts");
    append_array(plausibility, part, "plausibility");
  }
  Texts texts;
  for (std::string_view rest = bytes_of<std::uint8_t>(bytes); !rest.empty();)
    texts.emplace_back(take_line(rest));

  write_h5(output, [&](H5Writer& file) {
    file.create_array<float>("vectors", {covered.size(), clause_columns + word_columns});
    for (std::size_t p = 0, first = 0; p < parts; ++p) {
      const H5Reader part = composed.part(p, 1);
      Matrix rows = part.read_matrix("vectors");
      if (rows.cols() != clause_columns + word_columns) {
        const std::size_t split = split_of(part);
        Matrix wider(rows.rows(), clause_columns + word_columns);
        for (std::size_t r = 0; r < rows.rows(); ++r) {
          std::ranges::copy(rows.row(r).first(split), wider.row(r).begin());
          std::ranges::copy(rows.row(r).subspan(split),
                            wider.row(r).subspan(clause_columns).begin());
        }
        rows = std::move(wider);
      }
      file.write_block("vectors", first, 0, rows);
      first += rows.rows();
    }
    file.set_integer("first_wordwise_column", static_cast<std::int64_t>(clause_columns));
    file.write("covered", covered);
    file.write("wordwise", wordwise);
    file.write("lines", lines);
    if (!plausibility.empty()) file.write("plausibility", plausibility);
    file.write_strings("labels", texts);
    file.label_axis("vectors", 0, "labels");
  });
  std::array<std::size_t, 5> counts{};
  for (const std::uint8_t how : covered) ++counts.at(how);
  return counts;
}

}  // namespace syntagma
