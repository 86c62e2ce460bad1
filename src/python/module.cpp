#include "python/bindings.hpp"
#include "python/work.hpp"
#include "syntagma/formats/unicode.hpp"
#include "syntagma/store/sealed.hpp"

NB_MODULE(_native, module) {
  using namespace syntagma;
  using namespace syntagma::python;
  nb::set_leak_warnings(false);  // a notebook holds its variables to the end

  static const nb::handle kInputError =
      nb::object(nb::module_::import_("syntagma.errors").attr("InputError")).release();
  nb::register_exception_translator([](const std::exception_ptr& thrown, void*) {
    try {
      std::rethrow_exception(thrown);
    } catch (const InputError& error) {
      PyErr_SetString(kInputError.ptr(), valid_utf8(error.what()).c_str());
    } catch (const DamagedFile& error) {
      PyErr_SetString(kInputError.ptr(), valid_utf8(error.what()).c_str());
    } catch (const std::system_error& error) {
      PyErr_SetString(PyExc_OSError, valid_utf8(error.what()).c_str());
    }
  });

  nb::class_<Work>(module, "Work").def(nb::init<std::size_t, std::optional<nb::callable>>());
  bind_settings(module);
  bind_trees(module);
  bind_vectors(module);
  bind_kernels(module);
  bind_models(module);
  bind_encoder(module);
  bind_collections(module);
  bind_verbs(module);
  bind_phrase_models(module);
}
