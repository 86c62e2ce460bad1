#pragma once

namespace syntagma::python {

/// Holds BLAS to one thread while it lives, as use_one_blas_thread() does for good. Make one on
/// each thread that multiplies; the last to end restores the process's count.
class OneBlasThread {
 public:
  OneBlasThread();
  ~OneBlasThread();
  OneBlasThread(const OneBlasThread&) = delete;
  OneBlasThread& operator=(const OneBlasThread&) = delete;

 private:
  int openmp_, mkl_;  ///< the counts that these keep for each thread
};

}  // namespace syntagma::python
