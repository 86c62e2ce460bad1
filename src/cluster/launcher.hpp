// What started this process, by the variables that launchers set.
#pragma once

#include <string>

namespace syntagma {

struct Launcher {
  std::string name;
  int processes = 1;        ///< that it started together, this one included
  bool offers_mpi = false;  ///< whether it tells MPI how to reach the other ranks
};

Launcher find_launcher();

}  // namespace syntagma
