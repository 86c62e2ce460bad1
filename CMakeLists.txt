cmake_minimum_required(VERSION 3.22)
project(syntagma VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Compositional distributional semantics over MPI")

set(SYNTAGMA_PROGRAM AUTO CACHE STRING
    "ON needs MPI, HDF5 and the rest; OFF builds the library alone; AUTO builds what it can")
option(SYNTAGMA_TESTS "Build the tests" ON)
option(SYNTAGMA_BENCHMARKS "Build the micro-benchmarks" OFF)
option(SYNTAGMA_FUZZ "Build the libFuzzer programs; the fuzz preset sets their flags" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -fopenmp-simd -fno-math-errno)
add_compile_options(-fno-semantic-interposition)  # keeps inlining in position-independent code
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  add_compile_options(-Wno-subobject-linkage)  # it takes a unity build's sources for headers
  add_compile_options(-Wno-restrict)  # GCC 12 warns falsely on std::string concatenation
  if(CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
    add_compile_options(-Wno-dangling-reference)  # any call with a temporary argument sets it off
  endif()
endif()

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
syntagma_find_library_dependencies(REQUIRED)
if(SYNTAGMA_PROGRAM STREQUAL AUTO)
  syntagma_find_program_dependencies(QUIET)
elseif(SYNTAGMA_PROGRAM)
  syntagma_find_program_dependencies(REQUIRED)
endif()
if(fmt_VERSION VERSION_GREATER_EQUAL 12)
  add_compile_definitions(FMT_DEPRECATED_HEAVY_CORE)  # keeps fmt::format in fmt/core.h
endif()
include(cmake/Layers.cmake)
add_subdirectory(src)
include(cmake/Release-0.1.cmake)
include(cmake/Package.cmake)
if(TARGET syntagma)
  include(cmake/Install.cmake)
  include(cmake/Debian.cmake)
elseif(SYNTAGMA_PROGRAM)
  get_property(left_out GLOBAL PROPERTY SYNTAGMA_LEFT_OUT)
  message(WARNING "The library is built without the program, since:${left_out}")
endif()

if(SYNTAGMA_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(SYNTAGMA_BENCHMARKS AND TARGET syntagma)
  add_subdirectory(benchmarks)
endif()
