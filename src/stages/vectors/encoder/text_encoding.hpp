// What the stages share that give short texts an encoder's vectors.
#pragma once

#include "syntagma/stages/encoding/encoder.hpp"

namespace syntagma {

/// The unit vectors of texts whose words have a space between them, from one process.
Matrix encode_spaced_texts(const Encoder& encoder, std::span<const std::string> texts);

/// Each task encodes one batch of the texts.
class TextEncodingStage : public Stage {
 public:
  explicit TextEncodingStage(Planner& planner);

  std::vector<Task> plan(std::size_t round) const override;
  void run(const Task& task, H5Writer& part) const override;
  Lifetime lifetime(std::size_t) const override { return Lifetime::stage; }

 protected:
  virtual Texts list_texts() const = 0;

  /// For finish(): a row for each text. It also names the encoder in the result.
  Matrix gather(H5Writer& result) const;
  /// Of a stage with so many texts of so many words each, that holds so many copies of them.
  Estimate estimate_for(double texts, double words, double copies) const;

 private:
  std::shared_ptr<const Texts> texts() const;

  Encoder encoder_;
  std::size_t batch_;
};

}  // namespace syntagma
