#include "syntagma/cli/command.hpp"

int main(int argc, char** argv) { return syntagma::run_program(argc, argv); }
