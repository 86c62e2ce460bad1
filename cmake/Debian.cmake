# The package that `cpack` makes, for the release of Debian or Ubuntu that it runs on.
set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Takes a corpus to word vectors, verb tensors or tree kernels, and to scores\non benchmarks, on one machine or a Slurm cluster.")

# The maintainer is whoever makes the package, by Debian's usual variables.
set(CPACK_DEBIAN_PACKAGE_MAINTAINER unspecified)
if(DEFINED ENV{DEBEMAIL})
  string(STRIP "$ENV{DEBFULLNAME} <$ENV{DEBEMAIL}>" CPACK_DEBIAN_PACKAGE_MAINTAINER)
endif()

set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "openmpi-bin, wordnet-base")
# For syntagma-report and `syntagma fetch`.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "python3 (>= 3.11), python3-venv, ca-certificates")
# For programs that use the library.
file(STRINGS cmake/debian-packages.txt build_packages REGEX "^[a-z]")
list(JOIN build_packages ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)
include(CPack)
