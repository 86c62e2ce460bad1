// The BLAS in use is known only when the program is loaded, so its functions are found by name.
#include "core/blas.hpp"

#include <dlfcn.h>

#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <mutex>

#include "core/memory.hpp"
#include "syntagma/core/eigen.hpp"
#include "syntagma/core/linalg.hpp"

namespace syntagma {
namespace {

/// Returns 0 if no library has the function.
template <class Result = void, class... Arguments>
Result call_if_loaded(const char* name, Arguments... arguments) {
  void* const function = ::dlsym(RTLD_DEFAULT, name);
  return function ? reinterpret_cast<Result (*)(Arguments...)>(function)(arguments...) : Result();
}

// OpenBLAS's kernels prefetch past the part of its buffer that a product with few columns uses.
// While those pages are unmapped, each prefetch walks the page table, and such a product takes up
// to three times as long. One product with many columns maps them.
template <class T>
void map_blas_buffer() {
  constexpr std::size_t kRows = 64, kColumns = 1024, kDepth = 256;
  BasicMatrix<T> c(kRows, kColumns);
  const BasicMatrix<T> a(kRows, kDepth), b(kColumns, kDepth);
  as_eigen(c.view()).noalias() += as_eigen(a.view()) * as_eigen(b.view()).transpose();
}

// BLIS installed as libblas.so exports no function that sets its threads, but it reads these
// variables at its first product.
void set_blis_variables() {
  ::setenv("BLIS_NUM_THREADS", "1", 1);
  for (const char* loop : {"BLIS_JC_NT", "BLIS_PC_NT", "BLIS_IC_NT", "BLIS_JR_NT", "BLIS_IR_NT"})
    ::unsetenv(loop);
}

}  // namespace

void prepare_blas() {
  [[maybe_unused]] static const bool kMapped =
      (map_blas_buffer<float>(), map_blas_buffer<double>(), true);
}

void use_one_blas_thread() {
  static std::once_flag variables;
  std::call_once(variables, set_blis_variables);
  if (call_if_loaded<int>("openblas_get_num_threads") > 1) {
    call_if_loaded("openblas_set_num_threads", 1);
    // OpenBLAS has started a thread for each core, and each would spin for a tenth of a second.
    call_if_loaded<int>("blas_thread_shutdown_");
  }
  call_if_loaded("MKL_Set_Num_Threads", 1);
  constexpr std::int64_t kOne = 1;
  call_if_loaded("bli_thread_set_num_threads", kOne);
  call_if_loaded("bli_thread_set_ways", kOne, kOne, kOne, kOne, kOne);

  // These hold for the calling thread alone, and override the above.
  call_if_loaded("omp_set_num_threads", 1);
  call_if_loaded<int>("MKL_Set_Num_Threads_Local", 1);

  // OpenBLAS retries for ever if its buffer does not fit, so under a memory limit it is made now.
  if (std::isfinite(process_memory())) prepare_blas();
}

}  // namespace syntagma
