# The package for find_package(syntagma). Each layer has installed its own target and headers.
include(CMakePackageConfigHelpers)

# Programs written for a release keep building with every later one.
write_basic_package_version_file(syntagma-config-version.cmake COMPATIBILITY AnyNewerVersion)
file(TO_CMAKE_PATH "$ENV{CMAKE_PREFIX_PATH}" dependency_prefixes)
list(PREPEND dependency_prefixes ${CMAKE_PREFIX_PATH})
get_property(imports GLOBAL PROPERTY SYNTAGMA_IMPORTS)
configure_file(cmake/syntagma-config.cmake.in syntagma-config.cmake @ONLY)
install(FILES cmake/Dependencies.cmake ${PROJECT_BINARY_DIR}/syntagma-config.cmake
              ${PROJECT_BINARY_DIR}/syntagma-config-version.cmake
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/syntagma)
