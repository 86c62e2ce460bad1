# Everything is found the standard way and nothing is downloaded, so that a cluster's modules or a
# conda environment serve as well as the system's packages. The installed package reads this too.
# Each macro takes REQUIRED or QUIET.

macro(syntagma_find_library_dependencies need)
  find_package(Threads ${need})
  find_package(PkgConfig REQUIRED)
  find_package(fmt ${need})
  find_package(Eigen3 ${need} NO_MODULE)  # asked for 3.4, Eigen 5 would call itself incompatible
  if(Eigen3_FOUND AND Eigen3_VERSION VERSION_LESS 3.4)
    message(FATAL_ERROR "syntagma needs Eigen 3.4 or later, and found ${Eigen3_VERSION}")
  endif()
  find_package(BLAS ${need})
  find_package(LAPACK ${need})
  find_package(Iconv ${need})
  find_package(ZLIB ${need})
  find_package(LibArchive ${need})
  find_package(pugixml ${need})
  pkg_check_modules(xxhash ${need} IMPORTED_TARGET libxxhash)
  pkg_check_modules(zstd ${need} IMPORTED_TARGET libzstd)
  pkg_check_modules(utf8proc ${need} IMPORTED_TARGET libutf8proc)
  pkg_check_modules(jsoncpp ${need} IMPORTED_TARGET jsoncpp)
  pkg_check_modules(fftw ${need} IMPORTED_TARGET fftw3 fftw3f)
  syntagma_find_plain_library(lapacke::lapacke lapacke.h lapacke ${need})
  syntagma_find_plain_library(libsvm::libsvm svm.h svm ${need})
endmacro()

# Those of stored files and outside programs, which the Python module needs too.
macro(syntagma_find_file_dependencies need)
  enable_language(C)  # FindHDF5 compiles a C program
  find_package(HDF5 1.10.7 ${need} COMPONENTS C HL)
  find_package(CURL ${need})
  find_package(OpenSSL ${need} COMPONENTS Crypto)
endmacro()

# Those of the engine and the application.
macro(syntagma_find_program_dependencies need)
  syntagma_find_file_dependencies(${need})
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI ${need} COMPONENTS CXX)
  if(MPI_FOUND)
    find_package(Boost 1.74 CONFIG ${need} COMPONENTS mpi serialization)
  endif()
  find_package(tomlplusplus ${need})
  find_package(CLI11 ${need})
endmacro()

# For a library that ships no CMake package.
function(syntagma_find_plain_library target header library need)
  list(REMOVE_ITEM need QUIET)
  find_path(${library}_INCLUDE_DIR ${header} PATH_SUFFIXES lib${library} ${need})
  find_library(${library}_LIBRARY ${library} ${need})
  if(${library}_INCLUDE_DIR AND ${library}_LIBRARY AND NOT TARGET ${target})
    add_library(${target} UNKNOWN IMPORTED)
    set_target_properties(${target} PROPERTIES
      IMPORTED_LOCATION ${${library}_LIBRARY}
      INTERFACE_INCLUDE_DIRECTORIES ${${library}_INCLUDE_DIR})
  endif()
endfunction()
