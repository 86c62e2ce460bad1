// The parameters of kernels and trees, as keyword arguments.
#include "syntagma/syntax/settings.hpp"

#include "python/bindings.hpp"
#include "syntagma/core/named_rows.hpp"
#include "syntagma/formats/unicode.hpp"

namespace syntagma::python {
namespace {

/// The rows that have a flag in the program, and then `more`.
template <class Struct>
Parameters<Struct> keywords(Parameters<Struct> table, const Parameters<Struct>& more) {
  std::erase_if(table, [](const auto& row) { return row.help.empty(); });
  table.insert(table.end(), more.begin(), more.end());
  for (auto& row : table) {
    if (row.name == "lambda") row.name = "lambda_";  // Python reserves the word
  }
  return table;
}

/// As a user would write it.
template <class Struct>
ParameterValue value_of(const Parameter<Struct>& row, const Struct& settings) {
  ParameterValue value = row.get(settings);
  if (row.rules.choices == nullptr || std::holds_alternative<std::string>(value)) return value;
  const bool* const flag = std::get_if<bool>(&value);
  return row.rules.choices().at(flag != nullptr ? *flag : std::get<std::size_t>(value));
}

/// `given`, in the type of `like`. Throws InputError if it has another.
ParameterValue from_python(std::string_view name, nb::handle given, const ParameterValue& like) {
  // NumPy's scalars come from grids of parameters.
  const nb::object plain = nb::hasattr(given, "dtype") ? given.attr("tolist")() : nb::borrow(given);
  ParameterValue value = like;
  const auto convert = [&]<class T>(T& typed) {
    return nb::isinstance<nb::bool_>(plain) == std::is_same_v<T, bool> &&
           nb::try_cast(plain, typed);
  };
  if (std::visit(convert, value)) return value;
  constexpr const char* kWanted[] = {"True or False", "a whole number that is not negative",
                                     "a number", "a string"};
  throw InputError(fmt::format("{} cannot be {:.60}", name, nb::repr(given).c_str()),
                   fmt::format("give {}", kWanted[like.index()]));
}

template <class Struct>
Struct settings_from(const Parameters<Struct>& table, const nb::dict& given) {
  Struct settings;
  for (const auto [name, object] : given) {
    const auto& row = row_named(table, nb::cast<std::string_view>(name), "setting");
    ParameterValue value = from_python(row.name, object, row.fallback());
    if (row.rules.choices != nullptr) {
      const auto choices = row.rules.choices();
      const std::string choice = lower_case(std::get<std::string>(value));
      if (std::ranges::count(choices, choice) == 0) {
        throw InputError(fmt::format("{} cannot be \"{}\"", row.name, choice),
                         suggest(choice, choices));
      }
      value = choice;
    }
    row.set(settings, std::move(value));
    row.check(settings);
  }
  return settings;
}

/// `table` lives for ever.
template <class Struct>
nb::class_<Struct> bind_table(nb::module_& module, const char* name,
                              const Parameters<Struct>& table) {
  return nb::class_<Struct>(module, name)
      .def("__init__",
           [&](Struct* self, const nb::dict& given) {
             new (self) Struct(settings_from(table, given));
           })
      .def("values",
           [&](const Struct& self) {
             nb::dict values;
             for (const auto& row : table) values[nb::cast(row.name)] = value_of(row, self);
             return values;
           })
      .def_static("describe", [&] {
        nb::list rows;
        for (const auto& row : table)
          rows.append(nb::make_tuple(row.name, row.fallback(), row.help));
        return rows;
      });
}

}  // namespace

void bind_settings(nb::module_& module) {
  static const auto kKernel =
      keywords(kernel_parameters(),
               {{"kernel", &KernelSettings::kind, "A kernel's name, or a weighted sum of names."},
                {"normalize", &KernelSettings::normalize, "k(x,y) / sqrt(k(x,x) k(y,y))."}});
  bind_table(module, "KernelSettings", kKernel)
      .def_prop_ro("reads_vectors", [](const KernelSettings& self) {
        return (kernel_reads(self.kind) & kReadsVectors) != 0;
      });
  module.def("kernel_names", kernel_names);

  static const auto kTree = keywords(
      tree_parameters(),
      {{"english", &TreeSettings::english, "False turns WordNet and Collins's rules off."},
       {"tag_map", &TreeSettings::tag_map, "Renames another scheme's tags: NE=PROPN,VV*=VERB."},
       {"relation_map", &TreeSettings::relation_map, "The same for relations: sb=nsubj,oa=obj."},
       {"particles",
        &TreeSettings::particles,
        "A verb's particle stays \"apart\", or joins its lemma as a \"prefix\" or \"suffix\".",
        {.choices = particle_choices}}});
  bind_table(module, "TreeSettings", kTree);
}

}  // namespace syntagma::python
