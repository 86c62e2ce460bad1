// The stage "kernel": the kernel that [kernel] describes, with its word vectors and landmarks.
#pragma once

#include "syntagma/kernels/nystrom.hpp"
#include "syntagma/stages/kernels/trees.hpp"

namespace syntagma {

extern const Key<std::string> kKernelKind;
extern const Key<double> kKernelLambda;
extern const Key<double> kKernelMu;
extern const Key<double> kKernelTerminalFactor;
extern const Key<double> kKernelThreshold;
extern const Key<std::string> kKernelLeaves;
extern const Key<bool> kKernelAsKelp;
extern const Key<std::size_t> kKernelDimensions;
extern const Key<std::size_t> kKernelSeed;
extern const Key<std::size_t> kKernelLandmarks;

/// For a command that needs no stage.
KernelSettings kernel_settings(const Settings& settings);

/// Whether the run's kernel needs word vectors.
bool kernel_reads_vectors(Planner& planner);

/// `words` is a space (see vectors.hpp), and `training` the tree source that `kernel.landmarks`
/// draws from. Either may be null if it is not needed, and is then no parent even if it is given.
const Stage& plan_kernel(Planner& planner, const Stage* words, const Stage* training,
                         bool normalize = true);

/// The kernel that the run's approximates: STK for DSTK, and any kernel for its Nystrom features.
/// Null if the run's kernel is exact.
const Stage* plan_exact_kernel(Planner& planner, const Stage* words);

/// Everything that defines a kernel.
struct KernelModel {
  KernelSettings settings;
  std::shared_ptr<const Space> words;  ///< null unless the kernel reads vectors
  std::optional<Nystrom> nystrom;

  std::unique_ptr<TreeKernel> make() const;
};

/// Of a finished stage. The kernel is kept on this rank.
KernelModel load_kernel_model(const Artifact& kernel);
std::shared_ptr<const TreeKernel> load_kernel(const Artifact& kernel);

/// A whole model, word vectors included, under the group "kernel" of any file.
void write_kernel_model(H5Writer& file, const KernelModel& model);
KernelModel read_kernel_model(const H5Reader& file);

}  // namespace syntagma
