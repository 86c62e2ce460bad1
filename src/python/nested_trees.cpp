#include "python/nested_trees.hpp"

namespace syntagma::python {
namespace {

bool is_sequence(nb::handle node) { return PyTuple_Check(node.ptr()) || PyList_Check(node.ptr()); }

/// Tells NLTK's trees, which are lists with a method `label`, and calls it.
class NltkLabels {
 public:
  bool has_label(nb::handle node) {
    if (node.type().is(last_type_)) return true;
    if (!PyList_Check(node.ptr()) || PyList_CheckExact(node.ptr())) return false;
    if (nb::getattr(node, name(), nb::none()).is_none()) return false;
    last_type_ = nb::borrow(node.type());
    return true;
  }

  static nb::object label_of(nb::handle node) {
    nb::object label = nb::steal(PyObject_CallMethodNoArgs(node.ptr(), name().ptr()));
    if (!label.is_valid()) throw nb::python_error();
    return label;
  }

 private:
  static nb::handle name() {
    static const nb::handle kName = PyUnicode_InternFromString("label");
    return kName;
  }

  nb::object last_type_;
};

// Of a list or tuple. Python code that runs between two calls may change a list.
std::size_t size_of(nb::handle sequence) {
  return static_cast<std::size_t>(PySequence_Fast_GET_SIZE(sequence.ptr()));
}
nb::object item_of(nb::handle sequence, std::size_t place) {
  return nb::borrow(PySequence_Fast_GET_ITEM(sequence.ptr(), place));
}

/// Numbers and NLTK's nonterminals serve as labels and words too.
std::string text_of(nb::handle value) {
  if (std::string text; nb::try_cast(value, text)) return text;
  if (nb::isinstance<nb::str>(value))
    throw InputError("a label or word is not valid Unicode", "decode the text properly");
  if (PyLong_Check(value.ptr()) || PyFloat_Check(value.ptr()) || nb::hasattr(value, "symbol"))
    return nb::str(value).c_str();
  throw InputError(fmt::format("a label or word is of type {}", nb::inst_name(value).c_str()),
                   "write a node as (label, child, ...), and a word as a string");
}

constexpr std::size_t kUsualNodes = 32;

/// Calls add(bracket, parent's place) for each node in pre-order; the brackets have no children.
void walk_nested(nb::handle root, const auto& add) {
  struct Open {
    nb::object items;
    std::size_t next;
    std::uint32_t place;
    bool nltk;
  };
  std::vector<Open> path;
  path.reserve(kUsualNodes);
  NltkLabels labels;
  std::uint32_t count = 0;
  const auto open = [&](nb::object node, std::uint32_t parent, bool under_nltk) {
    const std::uint32_t place = count++;
    if (!is_sequence(node)) return add({.label = text_of(node), .bare = true}, parent);
    const bool nltk = labels.has_label(node);
    // NLTK's chunkers leave (word, tag) at the leaves.
    if (under_nltk && !nltk && size_of(node) == 2)
      node = nb::make_tuple(item_of(node, 1), item_of(node, 0));
    const std::size_t size = size_of(node);
    add({.label = nltk        ? text_of(NltkLabels::label_of(node))
                  : size == 0 ? ""
                              : text_of(item_of(node, 0)),
         .spaced = nltk || size > 1},
        parent);
    path.push_back({std::move(node), nltk ? 0U : 1U, place, nltk});
  };
  for (open(nb::borrow(root), 0, false); !path.empty();) {
    if (count > kMaxTreeNodes) {
      throw InputError(
          fmt::format("the tree has more than {} nodes, or contains itself", kMaxTreeNodes),
          "split it");
    }
    if (Open& last = path.back(); last.next < size_of(last.items)) {
      open(item_of(last.items, last.next++), last.place, last.nltk);
    } else {
      path.pop_back();
    }
  }
}

}  // namespace

std::vector<Bracket> nested_brackets(nb::handle root) {
  std::vector<Bracket> brackets;
  brackets.reserve(kUsualNodes);
  walk_nested(root, [&](Bracket&& bracket, std::uint32_t parent) {
    if (!brackets.empty())
      brackets[parent].children.push_back(static_cast<std::uint32_t>(brackets.size()));
    brackets.push_back(std::move(bracket));
  });
  return brackets;
}

nb::object nested_content(nb::handle root) {
  std::string bytes;
  bytes.reserve(16 * kUsualNodes);
  try {
    walk_nested(root, [&](const Bracket& bracket, std::uint32_t parent) {
      const std::uint32_t head[] = {4 * parent + (bracket.bare ? 2 : 0) + (bracket.spaced ? 1 : 0),
                                    static_cast<std::uint32_t>(bracket.label.size())};
      bytes.append(reinterpret_cast<const char*>(head), sizeof head).append(bracket.label);
    });
  } catch (const InputError&) {
    return nb::none();
  }
  return nb::bytes(bytes.data(), bytes.size());
}

}  // namespace syntagma::python
