#include "syntagma/store/h5.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

struct DerivedReader : H5Reader {
  DerivedReader() : H5Reader(arg<std::filesystem::path>(), arg<std::int64_t>()) {
    is<std::filesystem::path&>(path_);
    is<std::int64_t&>(id_);
  }
};

void use(Element& self) {
  static_assert(copies<Element>);
  makes<Element>({});
  makes<Element>({.bytes = field<std::size_t>(self.bytes),
                  .floating = field<bool>(self.floating),
                  .is_signed = field<bool>(self.is_signed)});
  makes<Element>({like(self.bytes), like(self.floating), like(self.is_signed)});
  static_assert(Element::of<float>().floating);
}

void use(H5Reader&, const H5Reader& view) {
  static_assert(moves<H5Reader>);
  makes<H5Reader>(H5Reader(arg<const std::filesystem::path&>()));
  makes<H5Reader>({arg<H5Reader&&>()});
  is<bool>(H5Reader::recognises(arg<const std::filesystem::path&>()));
  is<const std::filesystem::path&>(view.path());
  is<bool>(view.has(arg<const std::string&>()));
  is<bool>(view.is_group(arg<const std::string&>()));
  is<bool>(view.empty());
  is<Texts>(view.list(arg<const std::string&>()));
  is<Shape>(view.shape(arg<const std::string&>()));
  is<Texts>(view.read_strings(arg<const std::string&>()));
  is<ResultTable>(view.read_table(arg<const std::string&>()));
  is<bool>(view.has_attribute(arg<const std::string&>()));
  is<double>(view.number(arg<const std::string&>()));
  is<std::int64_t>(view.integer(arg<const std::string&>()));
  is<std::string>(view.text(arg<const std::string&>()));
  const auto& name = arg<const std::string&>();
  is<std::vector<int>>(view.read<int>(name));
  is<std::vector<int>>(view.read<int>(name, arg<std::size_t>(), arg<std::size_t>()));
  is<std::vector<int>>(view.read_slab<int>(name, arg<const Shape&>(), arg<const Shape&>()));
  is<Matrix>(view.read_matrix(name));
  is<MatrixD>(view.read_matrix<double>(name));
  is<Matrix>(view.read_block(name, 0, 0, 1, 1));
  is<MatrixD>(view.read_block<double>(name, 0, 0, 1, 1));
  makes<DerivedReader>({});
}

void use(H5Writer& self) {
  static_assert(std::is_base_of_v<H5Reader, H5Writer>);
  static_assert(moves<H5Writer>);
  is<H5Writer>(H5Writer::create(arg<const std::filesystem::path&>()));
  is<H5Writer>(H5Writer::create(arg<const std::filesystem::path&>(), arg<std::size_t>()));
  is<H5Writer>(H5Writer::modify(arg<const std::filesystem::path&>()));
  self.close();
  self.write_strings(arg<const std::string&>(), arg<std::span<const std::string>>());
  self.write_string(arg<const std::string&>(), arg<const std::string&>());
  self.write_table(arg<const std::string&>(), arg<const ResultTable&>());
  self.label_axis(arg<const std::string&>(), arg<unsigned int>(), arg<const std::string&>());
  self.remove(arg<const std::string&>());
  self.set_number(arg<const std::string&>(), arg<double>());
  self.set_integer(arg<const std::string&>(), arg<std::int64_t>());
  self.set_text(arg<const std::string&>(), arg<const std::string&>());
  const auto& name = arg<const std::string&>();
  self.write(name, arg<std::vector<int>>());
  self.write(name, arg<std::span<const float>>(), arg<const Shape&>());
  self.write_matrix(name, arg<const Matrix&>());
  self.create_array<double>(name, arg<const Shape&>());
  self.write_slab(name, arg<std::vector<int>>(), arg<const Shape&>(), arg<const Shape&>());
  self.write_block(name, 0, 0, arg<const MatrixD&>());
}

void use_store_h5() {
  static_assert(std::is_same_v<Shape, std::vector<std::size_t>>);
  write_h5(arg<const std::filesystem::path&>(), arg<const std::function<void(H5Writer&)>&>());
}

}  // namespace api
