add_library(syntagma_algebra INTERFACE)
target_link_libraries(syntagma_algebra INTERFACE Eigen3::Eigen lapacke::lapacke LAPACK::LAPACK BLAS::BLAS)
target_compile_definitions(syntagma_algebra INTERFACE EIGEN_USE_BLAS EIGEN_DONT_PARALLELIZE)

syntagma_layer(core
  USES syntagma_algebra PkgConfig::xxhash Threads::Threads ${CMAKE_DL_LIBS})

syntagma_layer(formats LAYERS core
  USES Iconv::Iconv ZLIB::ZLIB PkgConfig::zstd PkgConfig::utf8proc PkgConfig::jsoncpp)

if(SYNTAGMA_FUZZ)
  target_compile_definitions(syntagma_formats PRIVATE FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION)
endif()

syntagma_layer(corpus LAYERS formats)

syntagma_layer(vectors LAYERS corpus
  USES syntagma_algebra)

syntagma_layer(verbs LAYERS core
  USES syntagma_algebra)

syntagma_layer(trees LAYERS corpus
  USES syntagma_algebra PkgConfig::fftw)

syntagma_layer(eval LAYERS corpus trees
  USES syntagma_algebra libsvm::libsvm pugixml::pugixml CURL::libcurl OpenSSL::Crypto)

syntagma_layer(store GLUE LAYERS core
  USES hdf5::hdf5 hdf5::hdf5_hl)

syntagma_layer(cluster GLUE LAYERS core
  USES Boost::mpi Boost::serialization MPI::MPI_CXX Threads::Threads)

syntagma_layer(pipeline GLUE LAYERS vectors verbs trees eval store cluster
  USES tomlplusplus::tomlplusplus)

syntagma_layer(cli GLUE LAYERS pipeline
  USES CLI11::CLI11)

add_executable(syntagma cli/main.cpp)
target_link_libraries(syntagma PRIVATE syntagma_cli)

set_source_files_properties(core/version.cpp PROPERTIES
  COMPILE_DEFINITIONS SYNTAGMA_VERSION="${PROJECT_VERSION}")
