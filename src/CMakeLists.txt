# The folders, each after those that it may use. docs/architecture.md says what each is for.
set(algebra Eigen3::Eigen lapacke::lapacke LAPACK::LAPACK BLAS::BLAS)
add_library(syntagma_algebra INTERFACE)
target_link_libraries(syntagma_algebra INTERFACE ${algebra})
target_compile_definitions(syntagma_algebra INTERFACE EIGEN_USE_BLAS EIGEN_DONT_PARALLELIZE)
syntagma_export(algebra ${algebra})

syntagma_layer(core USES syntagma::algebra PkgConfig::xxhash Threads::Threads)
target_link_libraries(syntagma_core PRIVATE ${CMAKE_DL_LIBS})

# Of the engine, but it needs nothing more, and release 0.1's syntagma::formats brings it along.
syntagma_layer(process GLUE LAYERS core)

# The library: no MPI, HDF5, TOML or network.
syntagma_layer(formats LAYERS core
  USES Iconv::Iconv LibArchive::LibArchive ZLIB::ZLIB PkgConfig::zstd PkgConfig::utf8proc
       PkgConfig::jsoncpp)
syntagma_layer(corpus LAYERS formats)
syntagma_layer(vectors LAYERS corpus USES syntagma::algebra)
syntagma_layer(syntax LAYERS corpus)
syntagma_layer(verbs LAYERS syntax USES syntagma::algebra)
syntagma_layer(kernels LAYERS syntax USES syntagma::algebra PkgConfig::fftw)
syntagma_layer(collections LAYERS kernels)
syntagma_layer(lexical LAYERS syntax)
syntagma_layer(learn LAYERS core USES syntagma::algebra libsvm::libsvm)
syntagma_layer(datasets LAYERS corpus learn USES pugixml::pugixml)
syntagma_layer(models LAYERS kernels lexical learn)

# The engine: no linguistics.
syntagma_layer(store GLUE LAYERS core USES hdf5::hdf5 hdf5::hdf5_hl)
syntagma_layer(cluster GLUE LAYERS core
  USES Boost::mpi Boost::serialization MPI::MPI_CXX Threads::Threads)
syntagma_layer(job GLUE LAYERS formats store USES tomlplusplus::tomlplusplus)
syntagma_layer(engine GLUE LAYERS job cluster)
syntagma_layer(slurm GLUE LAYERS engine process)

# The application.
syntagma_layer(external GLUE LAYERS process syntax datasets USES CURL::libcurl OpenSSL::Crypto)
syntagma_layer(model_files GLUE LAYERS verbs models store)
syntagma_layer(stages/corpus GLUE LAYERS engine model_files)
syntagma_layer(stages/encoding GLUE LAYERS engine external model_files)
syntagma_layer(stages/vectors GLUE LAYERS stages/corpus stages/encoding vectors)
syntagma_layer(stages/verbs GLUE LAYERS stages/vectors verbs datasets)
syntagma_layer(stages/kernels GLUE LAYERS stages/vectors)
syntagma_layer(stages/collections GLUE LAYERS stages/kernels collections)
syntagma_layer(stages/parsing GLUE LAYERS stages/kernels)
syntagma_layer(stages/learning GLUE LAYERS stages/parsing)
syntagma_layer(experiments GLUE LAYERS stages/verbs stages/learning)
syntagma_layer(cli GLUE LAYERS experiments stages/collections slurm USES CLI11::CLI11)

if(TARGET syntagma_cluster)
  target_compile_definitions(syntagma_cluster PRIVATE SYNTAGMA_MPIEXEC="${MPIEXEC_EXECUTABLE}")
endif()
if(TARGET syntagma_cli)
  include(${PROJECT_SOURCE_DIR}/cmake/ShippedJobs.cmake)
  add_executable(syntagma cli/main.cpp)
  target_link_libraries(syntagma PRIVATE syntagma_cli)
endif()

if(SYNTAGMA_FUZZ)
  target_compile_definitions(syntagma_formats PRIVATE FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION)
endif()
set_source_files_properties(core/version.cpp PROPERTIES
  COMPILE_DEFINITIONS SYNTAGMA_VERSION="${PROJECT_VERSION}")
