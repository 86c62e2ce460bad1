// The encoder of [encoder], and vectors that were made without it.
#pragma once

#include "syntagma/engine/planner.hpp"
#include "syntagma/external/encoder.hpp"

namespace syntagma {

extern const Key<std::string> kEncoderModel, kEncoderDevice;
extern const Key<double> kEncoderLayer;
extern const Key<Texts> kEncoderCommand;
/// Words for one call of Encoder::encode().
extern const Key<std::size_t> kEncoderBatch;

bool has_encoder(const Planner& planner);

/// Its weights and tokenizer enter the key of the stage that asks. A model is downloaded now.
/// Throws InputError if the job has no encoder, or it is missing.
Encoder plan_encoder(Planner& planner);

/// What its process needs, in bytes and in seconds for each word; 0 bytes for a user's program.
double encoder_bytes(const Encoder& encoder);
double encoder_seconds_per_word(const Encoder& encoder);

/// A user's vectors for the words of some trees: a .npy file, or HDF5 with /vectors and, if it
/// likes, /texts.
class TokenVectorFile {
 public:
  /// Throws InputError if it is neither.
  explicit TokenVectorFile(std::filesystem::path path);

  std::size_t dimensions() const { return dimensions_; }
  /// Throws InputError unless it has a row for each of so many.
  void require_rows(std::size_t words, std::size_t trees) const;
  /// `first_word` and `first_tree` count those that come before `trees`.
  void add_vectors(std::span<Tree> trees, std::size_t first_word, std::size_t first_tree) const;
  /// Both, for all the trees at once.
  void add_all_vectors(std::span<Tree> trees) const;

 private:
  std::filesystem::path path_;
  bool is_hdf5_;
  std::size_t words_ = 0, dimensions_ = 0;
  std::optional<std::size_t> texts_;
};

/// The stage "encoder-space": the space (see vectors.hpp) of trees that bring their own vectors. It
/// has no rows, and names the encoder. Without one, its width is that of `file`, or else of the
/// files of the job's benchmarks.
const Stage& plan_encoder_space(Planner& planner, const std::filesystem::path& file = {});

extern const Key<Paths> kTrainVectors, kDevVectors, kTestVectors;

/// Among those keys of all benchmarks; empty if there is none.
std::filesystem::path first_vector_file(const Job& job);

}  // namespace syntagma
