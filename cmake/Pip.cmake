# Under pip, names all the missing libraries at once, and says how to get them.
find_package(PkgConfig QUIET)
set(missing)
set(packages)
if(PkgConfig_FOUND)
  syntagma_find_library_dependencies(QUIET)
  syntagma_find_file_dependencies(QUIET)
  # Each is a library's target, and its Debian package.
  foreach(library
      fmt::fmt=libfmt-dev Eigen3::Eigen=libeigen3-dev LAPACK::LAPACK=libopenblas-dev
      lapacke::lapacke=liblapacke-dev ZLIB::ZLIB=zlib1g-dev LibArchive::LibArchive=libarchive-dev
      pugixml::pugixml=libpugixml-dev PkgConfig::xxhash=libxxhash-dev PkgConfig::zstd=libzstd-dev
      PkgConfig::utf8proc=libutf8proc-dev PkgConfig::jsoncpp=libjsoncpp-dev
      PkgConfig::fftw=libfftw3-dev libsvm::libsvm=libsvm-dev hdf5::hdf5=libhdf5-dev
      CURL::libcurl=libcurl4-openssl-dev OpenSSL::Crypto=libssl-dev)
    string(REGEX MATCH "^(.*::(.*))=(.*)$" library ${library})
    if(NOT TARGET ${CMAKE_MATCH_1})
      list(APPEND missing ${CMAKE_MATCH_2})
      list(APPEND packages ${CMAKE_MATCH_3})
    endif()
  endforeach()
else()
  set(missing pkg-config)
  set(packages pkg-config)
endif()
find_package(Python QUIET COMPONENTS Interpreter Development.Module)
if(NOT TARGET Python::Module)
  list(APPEND missing "Python's headers")
  list(APPEND packages python3-dev)
endif()

if(missing)
  list(JOIN missing ", " missing)
  list(JOIN packages " " packages)
  message(FATAL_ERROR
    "syntagma's Python module cannot be built without ${missing}. On Debian or Ubuntu:\n"
    "  sudo apt install ${packages}\n"
    "Without root, run pip in the conda environment of environment.yml. "
    "To read results only, which needs no compiler:\n"
    "  pip install ./analysis\n")
endif()
