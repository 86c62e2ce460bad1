// The BLAS in use is known only when the module is loaded, so its functions are found by name.
#include "python/blas_threads.hpp"

#include <dlfcn.h>

#include <cstdint>
#include <mutex>

namespace syntagma::python {
namespace {

/// A count of threads, of a library that may not be loaded.
template <class Count>
class ThreadCount {
 public:
  ThreadCount(const char* getter, const char* setter)
      : get_(reinterpret_cast<Count (*)()>(::dlsym(RTLD_DEFAULT, getter))),
        set_(reinterpret_cast<void (*)(Count)>(::dlsym(RTLD_DEFAULT, setter))) {}

  /// Returns the count before.
  Count exchange(Count count) const {
    if (get_ == nullptr || set_ == nullptr) return count;
    const Count before = get_();
    if (before != count) set_(count);
    return before;
  }

 private:
  Count (*get_)();
  void (*set_)(Count);
};

const ThreadCount<int> kOpenMp("omp_get_max_threads", "omp_set_num_threads");
const ThreadCount<int> kOpenBlas("openblas_get_num_threads", "openblas_set_num_threads");
const ThreadCount<std::int64_t> kBlis("bli_thread_get_num_threads", "bli_thread_set_num_threads");

int exchange_mkl_threads(int count) {
  static const auto kExchange =
      reinterpret_cast<int (*)(int)>(::dlsym(RTLD_DEFAULT, "MKL_Set_Num_Threads_Local"));
  return kExchange != nullptr ? kExchange(count) : count;
}

std::mutex blas_mutex;
int blas_holders = 0, openblas_before = 0;
std::int64_t blis_before = 0;

}  // namespace

OneBlasThread::OneBlasThread() : openmp_(kOpenMp.exchange(1)), mkl_(exchange_mkl_threads(1)) {
  const std::scoped_lock lock(blas_mutex);
  if (blas_holders++ > 0) return;
  openblas_before = kOpenBlas.exchange(1);
  blis_before = kBlis.exchange(1);
}

OneBlasThread::~OneBlasThread() {
  if (const std::scoped_lock lock(blas_mutex); --blas_holders == 0) {
    kOpenBlas.exchange(openblas_before);
    kBlis.exchange(blis_before);
  }
  kOpenMp.exchange(openmp_);  // last, since OpenBLAS for OpenMP sets it too
  exchange_mkl_threads(mkl_);
}

}  // namespace syntagma::python
