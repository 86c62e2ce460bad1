// syntagma::algebra alone brings LAPACKE, and the definitions that the library's Eigen has.
#include <lapacke.h>

#include <iostream>

#if !defined(EIGEN_USE_BLAS) || !defined(EIGEN_DONT_PARALLELIZE)
#error "Eigen would be compiled otherwise than in the library"
#endif

int main() {
  double matrix[] = {2, 1, 1, 2}, values[2];
  LAPACKE_dsyev(LAPACK_ROW_MAJOR, 'N', 'U', 2, matrix, 2, values);
  std::cout << values[0] << ' ' << values[1] << '\n';
}
