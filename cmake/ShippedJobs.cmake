# `syntagma init` offers these files of jobs/, so the program carries their text.
file(GLOB jobs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/jobs/encoder-*.toml
     ${PROJECT_SOURCE_DIR}/jobs/ranking.toml ${PROJECT_SOURCE_DIR}/jobs/relations.toml)
list(FILTER jobs EXCLUDE REGEX "selection\\.toml$")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${jobs})
set(rows "")
foreach(job IN LISTS jobs)
  get_filename_component(name ${job} NAME_WE)
  file(READ ${job} text)
  string(APPEND rows "{\"${name}\", R\"toml(${text})toml\"},\n")
endforeach()
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/generated/shipped_jobs.inc CONTENT "${rows}")
target_include_directories(syntagma_cli PRIVATE ${PROJECT_BINARY_DIR}/generated)
