# The module syntagma._native. The component "python" installs it as part of the whole package.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
                OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

get_target_property(folders syntagma_model_files SYNTAGMA_FOLDERS)
syntagma_check_includes(python "python;collections;external;process;${folders}")

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
nanobind_add_module(syntagma_python NB_SUPPRESS_WARNINGS NOMINSIZE ${sources})
target_include_directories(syntagma_python PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_options(syntagma_python PRIVATE $<$<CONFIG:Release>:-O1>)  # as for other glue
target_link_libraries(syntagma_python PRIVATE
  syntagma_collections syntagma_model_files syntagma_external Threads::Threads ${CMAKE_DL_LIBS})
target_link_options(syntagma_python PRIVATE LINKER:--exclude-libs,ALL LINKER:--as-needed)
set_target_properties(syntagma_python PROPERTIES OUTPUT_NAME _native INSTALL_RPATH_USE_LINK_PATH ON)
set_target_properties(nanobind-static PROPERTIES EXPORT_COMPILE_COMMANDS OFF)  # not ours to lint

install(TARGETS syntagma_python DESTINATION syntagma COMPONENT python EXCLUDE_FROM_ALL)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/analysis/src/syntagma DESTINATION .
        COMPONENT python EXCLUDE_FROM_ALL PATTERN __pycache__ EXCLUDE PATTERN *.so EXCLUDE)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/scripts/encoder DESTINATION syntagma/scripts
        COMPONENT python EXCLUDE_FROM_ALL PATTERN __pycache__ EXCLUDE)
install(PROGRAMS ${PROJECT_SOURCE_DIR}/scripts/install-encoder DESTINATION syntagma/scripts
        COMPONENT python EXCLUDE_FROM_ALL)
