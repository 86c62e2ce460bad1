# What syntagma needs, for a machine on which you are not root. ./bootstrap makes the environment.
name: syntagma
channels: [conda-forge, nodefaults]
dependencies:
  - c-compiler
  - cxx-compiler
  - binutils
  - cmake
  - ninja
  - pkg-config
  - openmpi
  - libboost-devel
  - libboost-mpi
  - eigen
  - libopenblas
  - blas-devel * *openblas
  - fftw
  - hdf5
  - libsvm
  - tomlplusplus
  - cli11
  - fmt
  - zstd
  - zlib
  - libarchive
  - pugixml
  - libutf8proc
  - xxhash
  - jsoncpp
  - libcurl
  - openssl
  - gtest
  - benchmark
  - rapidcheck
  - python 3.12  # one for which every package of analysis/ has wheels
  - pip
