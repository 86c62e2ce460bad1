#include "syntagma/pipeline/settings.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(Setting& self) {
  static_assert(copies<Setting>);
  makes<Setting>({});
  makes<Setting>({.key = field<const AnyKey*>(self.key),
                  .value = field<Value>(self.value),
                  .text = field<std::string>(self.text),
                  .where = field<Location>(self.where)});
  makes<Setting>({like(self.key), like(self.value), like(self.text), like(self.where)});
}

void use(Settings& self, const Settings& view) {
  static_assert(copies<Settings>);
  makes<Settings>({});
  self.set(arg<SettingRef>());
  is<const Setting*>(view.find(arg<const AnyKey&>()));
  is<std::vector<SettingRef>>(view.all());
  self.set(arg<const Key<double>&>(), 1);
  is<const double&>(view.get(arg<const Key<double>&>()));
}

void use(Benchmark& self) {
  static_assert(copies<Benchmark>);
  makes<Benchmark>({});
  makes<Benchmark>({.index = field<std::size_t>(self.index),
                    .settings = field<Settings>(self.settings),
                    .where = field<Location>(self.where)});
  makes<Benchmark>({like(self.index), like(self.settings), like(self.where)});
}

void use_pipeline_settings() {
  static_assert(std::is_same_v<SettingRef, std::shared_ptr<const Setting>>);
  is<SettingRef>(make_setting(arg<const AnyKey&>(), arg<Value>()));
  is<SettingRef>(make_setting(arg<const AnyKey&>(), arg<Value>(), arg<const Location&>()));
}

}  // namespace api
