#include "bytecode/compiler.hpp"

#include <algorithm>
#include <utility>

#include "bytecode/prepare.hpp"
#include "bytecode/symbolic.hpp"

namespace xo::bytecode {

RoutineId Compiler::compile(core::FunctionId function) {
  const RoutineId root = request(function);
  while (!pending_.empty()) {
    for (const RoutineId routine : std::exchange(pending_, {})) {
      Body body = prepare(*this, sources_[routine].function, sources_[routine].capture_count);
      forward_values(body);
      encode(lay_out(translate(*this, body)), routine, builder.image);
    }
  }
  Table<FileId, std::string>& paths = builder.image.paths;
  while (paths.size() < program.paths.size()) paths.add(program.paths[FileId(paths.size())]);
  return root;
}

void Compiler::recompile(core::FunctionId function) {
  if (const auto known = routines_.find({function, 0}); known != routines_.end()) pending_.push_back(known->second);
}

RoutineId Compiler::request(core::FunctionId function, size_t capture_count) {
  RoutineId& known = routines_[{function, capture_count}];
  if (known) return known;
  const core::FunctionInfo& info = program.functions[function].info;
  builder.image.routines.add({info.name, info.is_hidden ? FileId() : info.location.file});
  known = sources_.add({function, static_cast<uint32_t>(capture_count)});
  pending_.push_back(known);
  return known;
}

Representation Compiler::representation(core::TypeId type) {
  using enum Representation;
  if (type == core::int_type && program.ints_grow) return GrowingInt;
  const auto [entry, is_new] = representations_.try_emplace(type, Cell);
  if (!is_new) return entry->second;
  const core::TypeKind kind = program.types[type].kind;
  const std::vector<core::Variant>& variants = program.types.variants(type);
  // An external type has no variants until a cast gives it one.
  if (kind < core::TypeKind::Buffer || (program.types.is_enumeration(type) && !variants.empty()))
    return entry->second = Number;
  if (kind != core::TypeKind::Data) return Cell;
  return entry->second =
             variants.size() == 2 && variants[0].fields.empty() != variants[1].fields.empty() ? Nullable : Cell;
}

std::optional<Word> Compiler::global(core::GlobalId id) {
  const core::Global& source = program.globals[id];
  if (purpose == Purpose::Constants && !source.is_scratch) return std::nullopt;
  if (const auto known = globals_.find(id); known != globals_.end()) return known->second;
  const Word initial = source.initial ? value_of(source.initial).value() : 0;
  return globals_[id] = builder.add_global({initial, is_reference(source.type)});
}

std::optional<Word> Compiler::value_of(core::FunctionId constant) {
  if (const auto known = constants_.find(constant); known != constants_.end()) return known->second;
  std::optional<Word> value;
  if (is_plain_data(program.functions[constant])) value = fold_constant(*this, constant);
  return constants_[constant] = value;
}

bool is_plain_data(const core::Function& function) {
  using enum core::Op;
  constexpr std::array plain{Number, Bytes, Variable, Let, Constant, Construct, Field, Sequence};
  return function.body && std::ranges::all_of(function.nodes, [&](const core::Node& node) {
           return std::ranges::contains(plain, node.op) || node.is(core::Primitive::Pack);
         });
}

Image compile(const Context& context, core::Program& program) {
  Compiler compiler(context, program, Purpose::Program);
  compiler.builder.image.start = compiler.compile(program.start);
  return std::move(compiler.builder.image);
}

}  // namespace xo::bytecode
