#include "stages/vectors/encoder/text_encoding.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/task_runs.hpp"
#include "formats/text_pieces.hpp"
#include "stages/vectors/space_sizes.hpp"
#include "syntagma/model_files/verbs.hpp"

namespace syntagma {

Matrix encode_spaced_texts(const Encoder& encoder, std::span<const std::string> texts) {
  if (texts.empty()) return {0, encoder.dimensions};
  std::vector<Texts> words;
  for (const std::string& text : texts) {
    const auto pieces = pieces_of(text, " ");
    words.emplace_back(pieces.begin(), pieces.end());
  }
  return encoder.encode(words).texts;
}

TextEncodingStage::TextEncodingStage(Planner& planner)
    : encoder_(plan_encoder(planner)), batch_(planner.get(kEncoderBatch)) {}

std::shared_ptr<const Texts> TextEncodingStage::texts() const {
  return cached_on_rank(artifact(), "texts", [&] { return list_texts(); });
}

std::vector<Task> TextEncodingStage::plan(std::size_t) const {
  // An encoder adds two pieces of its own to each text.
  std::vector<double> pieces;
  const auto all = texts();
  for (const std::string& text : *all)
    pieces.push_back(3 + static_cast<double>(std::ranges::count(text, ' ')));
  return runs_of(pieces, static_cast<double>(batch_));
}

void TextEncodingStage::run(const Task& task, H5Writer& part) const {
  const auto all = texts();
  part.write_matrix(
      "rows", encode_spaced_texts(
                  encoder_, std::span(*all).subspan(task.args[0], task.args[1] - task.args[0])));
}

Matrix TextEncodingStage::gather(H5Writer& result) const {
  write_encoder_name(result, encoder_.name());
  Matrix rows;
  for (std::size_t p = 0, first = 0, parts = artifact().parts(); p < parts; ++p) {
    const Matrix block = artifact().part(p).read_matrix("rows");
    if (p == 0) rows = Matrix(texts()->size(), block.cols());
    if (block.cols() != rows.cols()) {
      throw InputError(fmt::format("the encoder gave vectors of {} and of {} numbers", rows.cols(),
                                   block.cols()),
                       "make them all of one length");
    }
    std::ranges::copy(block.values(), rows.row(first).data());
    first += block.rows();
  }
  return rows;
}

Estimate TextEncodingStage::estimate_for(double texts, double words, double copies) const {
  constexpr double kUsualWidth = 384;
  const auto known = static_cast<double>(encoder_.dimensions), batch = static_cast<double>(batch_);
  const double width = known > 0 ? known : kUsualWidth, pieces = texts * (words + 2);
  Estimate estimate = space_estimate(texts, width, copies);
  estimate.memory =
      std::max(estimate.memory, encoder_bytes(encoder_) + 4 * width * std::min(batch, pieces));
  estimate.seconds += pieces * encoder_seconds_per_word(encoder_);
  estimate.knob = std::string(kEncoderBatch.name);
  estimate.width = known;
  estimate.tasks = std::ceil(pieces / batch);
  return estimate;
}

}  // namespace syntagma
