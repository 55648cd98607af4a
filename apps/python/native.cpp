// The compiled part of the Python module: a Solver that works without the GIL, and rulesets whose
// moves come from a Python function. Everything that users see is in bouton/*.py.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "api/flags.h"
#include "api/render.h"
#include "bouton/bouton.h"
#include "core/files.h"
#include "core/text.h"
#include "core/text_file.h"

namespace py = pybind11;

namespace bouton {
namespace {

using Flags = decltype(Request::flags);

py::str decode(std::string_view bytes) {
  return py::bytes(bytes.data(), bytes.size()).attr("decode")("utf-8", "replace");
}

// Takes the GIL for each position. An exception from the function crosses the engine as it is.
class FunctionRuleset final : public Ruleset {
 public:
  // `heaps` is 0 for a function that takes any number.
  FunctionRuleset(const std::string& name, py::handle function, std::size_t heaps,
                  bool interchangeable, Budget& budget)
      : Ruleset(name, {.additive = heaps == 1,
                       .interchangeable = heaps == 1 || interchangeable,
                       .may_be_empty = true,
                       .may_cycle = true}),
        function_(function),
        heaps_(heaps),
        budget_(budget) {}

  void moves(View state, Sink& sink) const override {
    if (state.empty() && heaps_ != 0) return;  // a move has left nothing
    const py::gil_scoped_acquire gil;
    budget_.check();
    py::tuple arguments(state.size());
    for (std::size_t i = 0; i < state.size(); ++i) arguments[i] = state[i];
    const py::object options = function_(*arguments);
    std::vector<State> states;
    std::vector<Piece> pieces;
    for (const py::handle option : options) {
      budget_.step(steps_per_option);
      read_option(option, states);
      pieces.clear();
      for (const State& piece : states) pieces.push_back({piece});
      if (!sink.option(pieces, Turn::ends)) return;
    }
  }

  std::string objection(const Heaps& heaps) const override {
    const bool fits = heaps_ <= 1 || heaps.empty() || heaps.size() == heaps_;
    return fits ? "" : "it takes " + counted(heaps_, "heap");
  }

 private:
  static constexpr std::uint64_t steps_per_option = 20;

  static bool is_list(py::handle value) {
    return py::isinstance<py::list>(value) || py::isinstance<py::tuple>(value);
  }

  // An option is a list of pieces, or a single piece where that cannot be misread.
  void read_option(py::handle option, std::vector<State>& pieces) const {
    pieces.clear();
    const bool several =
        is_list(option) && (heaps_ == 1 || py::len(option) == 0 || is_list(option[py::int_(0)]));
    if (!several) return pieces.push_back(read_piece(option));
    for (const py::handle piece : option) pieces.push_back(read_piece(piece));
  }

  State read_piece(py::handle piece) const {
    State state;
    if (is_list(piece)) {
      for (const py::handle heap : piece) state.push_back(read_heap(heap));
    } else {
      state.push_back(read_heap(piece));
    }
    if (heaps_ == 0 || state.size() == heaps_) return state;
    throw InputError(complaint("piece", piece, "each has " + counted(heaps_, "heap")));
  }

  std::int64_t read_heap(py::handle heap) const {
    if (PyBool_Check(heap.ptr()) || PyIndex_Check(heap.ptr()) == 0) {
      throw py::type_error(complaint("heap", heap, "a heap is an integer"));
    }
    const std::int64_t size = PyNumber_AsSsize_t(heap.ptr(), nullptr);  // clipped, never wrapped
    if (PyErr_Occurred() != nullptr) throw py::error_already_set();
    if (size >= 0 && size < std::int64_t{1} << 62) return size;
    throw InputError(complaint("heap", heap, "a heap is from 0 to 2^62-1"));
  }

  std::string complaint(std::string_view noun, py::handle value, std::string_view rule) const {
    return fmt::format("{} yielded the {} {}, but {}", spelling(), noun,
                       quote(py::repr(value).cast<std::string>()), rule);
  }

  py::handle function_;  // kept alive by the Python object of the Solver
  std::size_t heaps_;
  Budget& budget_;
};

void add_function(Solver& solver, py::handle function, const std::string& name,
                  const std::vector<std::string>& heaps, bool interchangeable,
                  const std::string& rules) {
  RulesetPtr ruleset = std::make_shared<FunctionRuleset>(name, function, heaps.size(),
                                                         interchangeable, solver.budget());
  solver.add({.name = name,
              .title = "A Python function",
              .family = "your own",
              .usage = name + ' ' + (heaps.empty() ? "HEAP..." : join(heaps, " ")),
              .rules = rules,
              .make = [ruleset](std::span<const Text> parameters, Catalogue& /*catalogue*/) {
                if (parameters.empty()) return ruleset;
                throw InputError(ruleset->spelling() + " takes no parameters");
              }});
}

// Hands everything to the methods of a Python object.
class ObjectOutput final : public Output {
 public:
  explicit ObjectOutput(py::handle target) : target_(target) {}

  void write(std::string_view bytes) override {
    const py::gil_scoped_acquire gil;
    target_.attr("write")(py::bytes(bytes.data(), bytes.size()));
  }
  void note(std::string_view sentence) override {
    const py::gil_scoped_acquire gil;
    target_.attr("note")(decode(sentence));
  }
  std::optional<std::string> read_line() override {
    const py::gil_scoped_acquire gil;
    return target_.attr("read_line")().cast<std::optional<std::string>>();
  }

 private:
  py::handle target_;
};

// Python only notes a signal; its handler, which raises KeyboardInterrupt, runs when we ask.
Solver interruptible_solver() {
  Solver solver;
  solver.on_progress([](const Progress& /*progress*/) {
    const py::gil_scoped_acquire gil;
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
  });
  return solver;
}

void translate(std::exception_ptr thrown) {
  try {
    if (thrown) std::rethrow_exception(std::move(thrown));
  } catch (const Error& error) {
    const char* name = error.kind() == ErrorKind::input   ? "InputError"
                       : error.kind() == ErrorKind::limit ? "LimitError"
                                                          : "IoError";
    PyErr_SetObject(py::module_::import("bouton.errors").attr(name).ptr(),
                    decode(error.what()).ptr());
  }
}

// For each command and flag, what it takes; nothing for a switch.
auto flag_values() {
  std::map<std::string, std::map<std::string, std::string>> all;
  for (const Command& command : commands()) {
    for (const Flag& flag : flags_of(command)) all[command.name][flag.name] = flag.value;
  }
  return all;
}

std::string table_fields(const ValueTable& table) {
  return Json()
      .set("family", table.family)
      .set("of", table.of)
      .set("convention", table.misere ? "misere" : "normal")
      .set("method", to_json(table.method))
      .set("corner", table.corner)
      .set("positions", table.positions)
      .dump();
}

}  // namespace
}  // namespace bouton

PYBIND11_MODULE(_native, module) {
  using namespace bouton;
  const py::call_guard<py::gil_scoped_release> without_gil;
  py::register_local_exception_translator(translate);
  module.attr("VERSION") = std::string(version());
  module.attr("FLAGS") = flag_values();
  module.attr("FIRST_SPELT") = ValueTable::first_spelt;
  module.def("read_text",
             [](const std::string& path) { return decode(decode_text(read_file(path))); });

  py::class_<ValueTable>(module, "Cells", py::buffer_protocol())
      .def_buffer([](const ValueTable& table) {
        return py::buffer_info(reinterpret_cast<std::uint8_t*>(table.data.get()),
                               static_cast<py::ssize_t>(table.size * table.width));
      })
      .def_readonly("shape", &ValueTable::shape)
      .def_readonly("width", &ValueTable::width)
      .def_readonly("spelt", &ValueTable::spelt)
      .def_property_readonly("json", table_fields);

  py::class_<Solver>(module, "Solver")
      .def(py::init(&interruptible_solver))
      .def("define", &Solver::define, without_gil)
      .def("cancel", &Solver::cancel)
      .def("add_function", add_function, py::keep_alive<1, 2>())
      .def(
          "table",
          [](Solver& solver, const std::string& family, const Flags& flags) {
            return solver.table(Request{"table", family, flags});
          },
          without_gil)
      .def(
          "run",
          [](Solver& solver, const std::string& command, const std::string& input,
             const Flags& flags, py::handle target) {
            ObjectOutput output(target);
            return solver.run({command, input, flags}, output);
          },
          without_gil);
}
