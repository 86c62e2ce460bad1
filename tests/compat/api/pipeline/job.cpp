#include "syntagma/pipeline/job.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(Sweep& self, const Sweep& view) {
  static_assert(copies<Sweep>);
  makes<Sweep>({});
  makes<Sweep>({.axes = field<std::vector<Axis>>(self.axes),
                .excluded = field<std::vector<Choice>>(self.excluded),
                .samples = field<std::size_t>(self.samples)});
  makes<Sweep>({like(self.axes), like(self.excluded), like(self.samples)});
  is<std::vector<const AnyKey*>>(view.keys());
}

void use(Job& self, const Job& view) {
  static_assert(copies<Job>);
  makes<Job>({});
  makes<Job>({.name = field<std::string>(self.name),
              .file = field<std::filesystem::path>(self.file),
              .settings = field<Settings>(self.settings),
              .sections = field<std::vector<std::string>>(self.sections),
              .benchmarks = field<std::vector<Benchmark>>(self.benchmarks),
              .sweep = field<Sweep>(self.sweep),
              .tune = field<Sweep>(self.tune),
              .candidates = field<std::vector<Choice>>(self.candidates)});
  makes<Job>({like(self.name), like(self.file), like(self.settings), like(self.sections),
              like(self.benchmarks), like(self.sweep), like(self.tune), like(self.candidates)});
  is<bool>(view.has_section(arg<std::string_view>()));
}

void use_pipeline_job() {
  static_assert(std::is_same_v<Choice, std::vector<SettingRef>>);
  static_assert(std::is_same_v<Axis, std::vector<Choice>>);
  is<Job>(read_job(arg<const std::filesystem::path&>()));
  is<Job>(read_job(arg<const std::filesystem::path&>(), arg<const std::vector<std::string>&>()));
  is<Job>(parse_job(arg<std::string_view>(), arg<const std::filesystem::path&>()));
  is<Job>(parse_job(arg<std::string_view>(), arg<const std::filesystem::path&>(),
                    arg<const std::vector<std::string>&>()));
  is<std::string>(to_toml(arg<const Job&>()));
  is<std::string>(to_toml(arg<const Sweep&>()));
  is<std::vector<Choice>>(expand(arg<const Sweep&>(), arg<std::uint64_t>()));
}

}  // namespace api
