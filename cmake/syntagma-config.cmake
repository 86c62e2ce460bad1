# find_package(syntagma) gives a target for each layer: syntagma::trees, syntagma::verbs and so on.
# They are static libraries, so a program needs what they were built with.
enable_language(C)  # FindHDF5 compiles a C program
include(${CMAKE_CURRENT_LIST_DIR}/Dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Targets.cmake)
