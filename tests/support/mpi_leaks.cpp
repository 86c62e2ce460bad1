// Open MPI leaks from plugins that it has unloaded by the time a process ends, and a suppression
// cannot name those. So, through MPI's profiling interface, LeakSanitizer passes over MPI's start
// and makes its one check before MPI's end.
#include <mpi.h>
#include <sanitizer/lsan_interface.h>

int MPI_Init_thread(int* argc, char*** argv, int required, int* provided) {
  __lsan_disable();
  const int status = PMPI_Init_thread(argc, argv, required, provided);
  __lsan_enable();
  return status;
}

int MPI_Finalize() {
  __lsan_do_leak_check();
  return PMPI_Finalize();
}
