// The inner loop of paragraph vectors: logistic regression of a few rows against a few others.
#pragma once

#include <cstddef>
#include <span>

namespace syntagma {

/// Rows are aligned to this many numbers, and their width is a multiple of it.
constexpr std::size_t kStepLanes = 8;
/// Rows whose width is a multiple of this are quickest on this processor.
std::size_t widest_step_lanes();
/// As many inputs as sixteen vector registers hold beside their gradients.
constexpr std::size_t kMaxStepInputs = 6;
constexpr std::size_t kMaxStepOutputs = 32;

/// One step of gradient ascent on the log-likelihood that every input w_i gives output c_j its
/// label y_j (0 or 1). With g_ij = rate (y_j - sigmoid(<w_i, c_j>)), from the rows as they were:
///
///     w_i += sum_j g_ij c_j        c_j += sum_i g_ij w_i
///
/// There is at least one input and one output. An input may occur twice; the outputs are distinct.
/// The sigmoid is within 0.001 of the exact one.
void logistic_step(std::span<float* const> inputs, std::span<float* const> outputs,
                   std::span<const float> labels, std::size_t width, float rate);

}  // namespace syntagma
