// The stage "kernel": the kernel that [kernel] describes, with its word vectors and landmarks.
#pragma once

#include "syntagma/kernels/nystrom.hpp"
#include "syntagma/model_files/kernels.hpp"
#include "syntagma/stages/kernels/trees.hpp"

namespace syntagma {

extern const Key<std::string> kKernelKind;
extern const Key<std::size_t> kKernelLandmarks;
const ParameterKeys<KernelSettings>& kernel_keys();

/// For a command that needs no stage.
KernelSettings kernel_settings(const Settings& settings);

/// Whether the run's kernel needs word vectors.
bool kernel_reads_vectors(Planner& planner);

/// `words` is a space (see vectors.hpp), and `training` the tree source that `kernel.landmarks`
/// draws from. Either may be null if it is not needed, and is then no parent even if it is given.
const Stage& plan_kernel(Planner& planner, const Stage* words, const Stage* training,
                         bool normalize = true);

/// `kernel` with its landmarks as they are, on a space that has more words.
const Stage& plan_kernel_on(Planner& planner, const Stage& kernel, const Stage& words);

/// The kernel that the run's approximates: STK for DSTK, and any kernel for its Nystrom features.
/// Null if the run's kernel is exact.
const Stage* plan_exact_kernel(Planner& planner, const Stage* words);

/// Of a finished stage. The kernel is kept on this rank.
KernelModel load_kernel_model(const Artifact& kernel);
std::shared_ptr<const TreeKernel> load_kernel(const Artifact& kernel);

}  // namespace syntagma
