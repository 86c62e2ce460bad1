// read_job JOB...: prints each job's name. Nothing here mentions a key, so every key must reach the
// program through the library alone.
#include <iostream>

#include "syntagma/pipeline/job.hpp"

int main(int argc, char** argv) {
  for (int i = 1; i < argc; ++i) {
    try {
      std::cout << syntagma::read_job(argv[i]).name << '\n';
    } catch (const syntagma::InputError& error) {
      std::cout << error.what() << '\n';
    }
  }
}
