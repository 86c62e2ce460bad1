# The program and its files. Nothing in it names the prefix, so the folder can be moved.

# Libraries from a cluster's modules or a conda environment are found again where they were linked.
set_target_properties(syntagma PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS syntagma)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

# share/syntagma has the checkout's layout, so a script finds its files from its own place in both.
set(share ${CMAKE_INSTALL_DATADIR}/syntagma)
install(DIRECTORY analysis examples jobs scripts slurm DESTINATION ${share} USE_SOURCE_PERMISSIONS
        REGEX "/(analysis/tests|scripts/lint|scripts/wheel|__pycache__|\\.[a-z]+_cache)$" EXCLUDE)

# The scripts for users are links beside the program, in the build folder too.
file(RELATIVE_PATH bin_to_share ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/syntagma)
file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} ${PROJECT_BINARY_DIR}/links)
foreach(script demo install-encoder install-parser report)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/scripts/${script}
       ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/syntagma-${script} SYMBOLIC)
  file(CREATE_LINK ${bin_to_share}/scripts/${script}
       ${PROJECT_BINARY_DIR}/links/syntagma-${script} SYMBOLIC)
  install(FILES ${PROJECT_BINARY_DIR}/links/syntagma-${script} TYPE BIN)
endforeach()
