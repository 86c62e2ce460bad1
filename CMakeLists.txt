cmake_minimum_required(VERSION 3.22)
project(syntagma VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Compositional distributional semantics over MPI")

option(SYNTAGMA_TESTS "Build the tests" ON)
option(SYNTAGMA_BENCHMARKS "Build the micro-benchmarks" OFF)
option(SYNTAGMA_FUZZ "Build the libFuzzer programs; the fuzz preset sets their flags" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -fopenmp-simd -fno-math-errno)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  add_compile_options(-Wno-subobject-linkage)  # it takes a unity build's sources for headers
  add_compile_options(-Wno-restrict)  # GCC 12 warns falsely on std::string concatenation
  if(CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
    add_compile_options(-Wno-dangling-reference)  # any call with a temporary argument sets it off
  endif()
endif()

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
if(fmt_VERSION VERSION_GREATER_EQUAL 12)
  add_compile_definitions(FMT_DEPRECATED_HEAVY_CORE)  # keeps fmt::format in fmt/core.h
endif()
include(cmake/Layers.cmake)
add_subdirectory(src)
include(cmake/Install.cmake)
include(cmake/Debian.cmake)

if(SYNTAGMA_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(SYNTAGMA_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
