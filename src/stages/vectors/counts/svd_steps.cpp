// The tasks of SvdRounds.
#include <algorithm>

#include "core/transpose.hpp"
#include "stages/vectors/counts/svd_rounds.hpp"
#include "store/slices.hpp"
#include "syntagma/core/linalg.hpp"

namespace syntagma {
namespace {

constexpr std::size_t kMostPasses = 10;

template <class T>
BasicMatrix<T> read_panel(const SlicedPart& part, const std::string& name, std::size_t slice = 0) {
  std::vector<T> values = part.read<T>(name, slice);
  const std::size_t rows = values.size() / kPanelWidth;
  return {rows, kPanelWidth, std::move(values)};
}

/// Adds to a sum, which is empty before its first term.
template <class T>
void accumulate_into(BasicMatrix<T>& sum, BasicMatrix<T> term) {
  if (sum.rows() == 0) {
    sum = std::move(term);
  } else if constexpr (std::is_same_v<T, float>) {
    add_scaled(sum.values(), 1, term.values());
  } else {
    std::ranges::transform(sum.values(), term.values(), sum.data(), std::plus());
  }
}

}  // namespace

SvdRounds::Progress SvdRounds::progress_after(std::size_t step) const {
  auto& known = memory().progress;
  if (const auto found = known.find(step); found != known.end()) return found->second;
  const SlicedPart part(artifact_, part_of(step, Phase::orthonormal, 0));
  const auto numbers = part.read<std::size_t>("progress");
  return known[step] = {{numbers.begin() + 3, numbers.end()},
                        numbers[0],
                        numbers[1],
                        numbers[2] != 0,
                        read_panel<float>(part, "diagonal"),
                        read_panel<float>(part, "below")};
}

SvdRounds::Progress SvdRounds::progress_before(std::size_t step) const {
  return step == 0 ? Progress{.goal = first_test_size(k_)} : progress_after(step - 1);
}

std::size_t SvdRounds::slice_width(std::size_t slice) const {
  return std::min(slice_, width_ - slice * slice_);
}

Matrix SvdRounds::panel_slice(std::size_t step, std::size_t slice) const {
  return read_panel<float>({artifact_, part_of(step, Phase::orthonormal, slice)}, "panel");
}

MatrixView<const float> SvdRounds::basis_slice(std::span<const std::size_t> steps,
                                               std::size_t slice) const {
  const std::size_t width = slice_width(slice), block = kPanelWidth * width;
  std::vector<float>& rows = memory().basis[slice];
  rows.reserve(std::min(2 * first_test_size(k_), width_ + kPanelWidth) * width);
  while (rows.size() < steps.size() * block) {
    const Matrix panel = panel_slice(steps[rows.size() / block], slice);
    rows.resize(rows.size() + block);
    transpose_into({&rows[rows.size() - block], kPanelWidth, width, width}, panel);
  }
  return {rows.data(), steps.size() * kPanelWidth, width, width};
}

void SvdRounds::multiply_blocks(std::size_t step, const Task& task, H5Writer& part) const {
  const Memory& kept = memory();
  if (!kept.newest || kept.newest->first != step) {
    Panel whole(width_);
    for (std::size_t slice = 0; slice < slices(); ++slice)
      std::ranges::copy(panel_slice(step - 1, slice).values(), &whole.view()(slice * slice_, 0));
    kept.newest.emplace(step, std::move(whole));
  }
  const Panel& x = kept.newest->second;
  Panel image(width_);
  for (std::size_t b = task.args[0]; b < task.args[1]; ++b) {
    if (!kept.blocks.contains(b)) kept.blocks[b] = read_weights(artifact_.part(b));
    add_gram_product(kept.blocks[b], x, image);
    if (!kept.keeps_blocks) kept.blocks.clear();
  }
  std::vector<std::size_t> starts;
  for (std::size_t slice = 0; slice <= slices(); ++slice)
    starts.push_back(std::min(slice * slice_, width_) * kPanelWidth);
  write_slices<float>(part, "image", {image.view().data, starts.back()}, starts);
  write_slice(part, "diagonal", multiply(x.view(), image.view(), Transpose::left).values());
}

void SvdRounds::measure(std::size_t step, std::size_t slice, H5Writer& part) const {
  const Progress before = progress_before(step);
  const MatrixView<const float> basis = basis_slice(before.steps, slice);
  Matrix w, diagonal;
  if (step == 0) {
    w = random_start(seed_, width_, slice * slice_, slice_width(slice));
  } else if (before.passes > 0) {
    w = panel_slice(step - 1, slice);
    diagonal = before.diagonal;
  } else {
    for (std::size_t p = 0; p < memory().products.size(); ++p) {
      const SlicedPart product(artifact_, part_of(step, Phase::multiply, p));
      accumulate_into(w, read_panel<float>(product, "image", slice));
      accumulate_into(diagonal, read_panel<float>(product, "diagonal"));
    }
    // In exact arithmetic the image overlaps only the last two blocks, and T says by how much.
    const auto remove = [&](std::size_t blocks_back, const Matrix& overlap) {
      multiply_into(w,
                    basis.block(basis.rows - blocks_back * kPanelWidth, 0, kPanelWidth, basis.cols),
                    overlap, Transpose::left, -1, 1);
    };
    remove(1, diagonal);
    if (before.steps.size() > 1) remove(2, transposed(before.below));
  }
  const PanelProducts products = PanelProducts::of(basis, w);
  write_slice(part, "panel", w.values());
  write_slice(part, "diagonal", diagonal.values());
  write_slice(part, "with_basis", products.with_basis.values());
  write_slice(part, "with_itself", products.with_itself.values());
}

void SvdRounds::make_orthonormal(std::size_t step, std::size_t slice, H5Writer& part) const {
  PanelProducts products;
  for (std::size_t s = 0; s < slices(); ++s) {
    const SlicedPart measured(artifact_, part_of(step, Phase::measure, s));
    accumulate_into(products.with_basis, read_panel<float>(measured, "with_basis"));
    accumulate_into(products.with_itself, read_panel<double>(measured, "with_itself"));
  }
  const Orthonormalizer pass(std::move(products));
  const SlicedPart own(artifact_, part_of(step, Phase::measure, slice));
  Progress now = progress_before(step);
  const Matrix x = pass.apply(basis_slice(now.steps, slice), read_panel<float>(own, "panel"),
                              Random(seed_, "svd-restart", combine(step, slice)));
  write_slice(part, "panel", x.values());
  if (slice > 0) return;

  const std::size_t size = now.steps.size() * kPanelWidth;
  const bool whole = size == width_, done = whole || pass.is_accurate();
  now.below = matrix_cast<float>(
      now.passes == 0 ? pass.factor() : multiply(pass.factor(), matrix_cast<double>(now.below)));
  if (whole) now.below = Matrix(kPanelWidth, kPanelWidth);
  if (done) now.steps.push_back(step);
  now.passes = done ? 0 : now.passes + 1;
  if (now.passes > kMostPasses) throw std::runtime_error("the SVD could not extend its basis");
  now.to_test = whole || (done && size >= now.goal);
  if (now.to_test) now.goal = next_test_size(size);
  std::vector<std::size_t> numbers{now.passes, now.goal, now.to_test};
  numbers.insert(numbers.end(), now.steps.begin(), now.steps.end());
  write_slice(part, "progress", numbers);
  write_slice(part, "diagonal", own.read<float>("diagonal"));
  write_slice(part, "below", now.below.values());
}

void SvdRounds::test(std::size_t step, H5Writer& part) const {
  const std::vector<std::size_t> steps = progress_after(step).steps;
  BlockTridiagonal t;
  for (const std::size_t made : std::span(steps).subspan(1)) {
    t.diagonal.push_back(progress_after(made).diagonal);
    t.below.push_back(progress_after(made).below);
  }
  if (const auto pairs = converged_pairs(t, k_, kSvdTolerance)) {
    part.write("singular_values", pairs->singular_values);
    part.write_matrix("weights", pairs->basis);
  }
}

void SvdRounds::write_basis(std::size_t step, std::size_t slice, H5Writer& part) const {
  TruncatedSvd svd;
  if (memory().products.empty()) {
    std::vector<SparseWeights> blocks;
    for (std::size_t b = 0; b < memory().row_blocks; ++b)
      blocks.push_back(read_weights(artifact_.part(b)));
    svd = truncated_svd(blocks, columns_, k_, seed_, kSvdTolerance);
  } else {
    const H5Reader tested = artifact_.part(0, part_of(step, Phase::test, 0).round);
    const Matrix weights = tested.read_matrix("weights");
    const std::size_t width = std::min(slice_, columns_ - slice * slice_);
    const auto basis = basis_slice(progress_after(step).steps, slice);
    svd = {tested.read<double>("singular_values"),
           multiply(weights, basis.block(0, 0, weights.cols(), width))};
    memory().basis.erase(slice);
    memory().blocks.clear();
  }
  part.write("singular_values", svd.singular_values);
  part.write_matrix("basis", svd.basis);
}

}  // namespace syntagma
