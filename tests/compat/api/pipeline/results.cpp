#include "syntagma/pipeline/results.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use_pipeline_results() {
  static_assert(std::is_same_v<ResultTables, std::map<std::string, ResultTable>>);
  is<H5Reader>(open_results(arg<const std::filesystem::path&>()));
  is<H5Writer>(create_results(arg<const std::filesystem::path&>(), arg<const ResultTables&>(),
                              arg<const std::string&>()));
  derive_tables(arg<ResultTables&>());
  is<Texts>(table_names(arg<const H5Reader&>()));
  is<std::filesystem::path>(output_folder_of(arg<const H5Reader&>()));
  is<std::filesystem::path>(output_folder_above(arg<const std::filesystem::path&>()));
  is<std::vector<std::filesystem::path>>(job_folders(arg<const std::filesystem::path&>()));
  is<Column::Values>(setting_column(arg<const AnyKey&>(), arg<const std::vector<const Value*>&>()));
  is<std::vector<Artifact>>(
      artifacts_of_run(arg<const std::filesystem::path&>(), arg<std::string_view>()));
  is<Texts>(swept_columns(arg<const ResultTable&>()));
  is<std::string>(describe_run(arg<const ResultTable&>(), arg<std::size_t>()));
  is<ResultTable>(with_settings(arg<const ResultTable&>(), arg<const ResultTable&>()));
}

}  // namespace api
