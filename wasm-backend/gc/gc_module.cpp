#include "wasm-backend/gc/gc_module.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "wasm-backend/gc/gc_function.hpp"

namespace xo::wasm {
namespace {

// Enough for the areas that runtime/xo/internal/memory.xo keeps below `heap_start`.
constexpr uint32_t runtime_area = 128;

}  // namespace

GcModule::GcModule(Context& context, mir::Program& program, const EmitOptions& options)
    : ModuleWriter(context, program, options),
      types(program, module_.heap_types, [this](const std::string& name) { return unique_name(name); }),
      constants_(program.constants.size()) {}

void GcModule::write_body(const mir::Function& source, Module::Function& target) {
  GcFunction(*this, source).write(target);
}

uint32_t GcModule::finish() {
  if (!module_.data.empty()) module_.prepare = add_routine("fill_buffers", {}, {}, std::move(filling_));
  return runtime_area;
}

void GcModule::push_header(Code& code, mir::TypeId type, uint32_t variant) {
  if (types.has_tag(type)) code.i32(variant);
  if (program.types[type].kind != mir::TypeKind::Function) return;
  const mir::FunctionId entry = program.types.variants(type)[variant].entry;
  if (!entry || !program.functions[entry].is_live()) {
    code.constant(types.code(type), 0);
    return;
  }
  const FunctionRef code_of_closure = function(entry);
  module_.functions[code_of_closure].heap_type = types.code(type);
  code.op(Opcode::RefFunc, code_of_closure);
}

bool GcModule::needs_global(mir::Value constant) {
  const mir::Constant& source = program.constants[constant];
  if (source.is_blank || !program.layouts.is_reference(source.type)) return false;
  return !program.types.has_variants(source.type) || !types.is_null(source.type, static_cast<uint32_t>(source.value));
}

void GcModule::push_constant(Code& code, mir::Value constant) {
  if (needs_global(constant)) {
    code.op(Opcode::GlobalGet, global_for(constant));
  } else {
    code.constant(value_type(program.constants[constant].type), program.constants[constant].value);
  }
}

// A global comes after those of its fields. A list may be too long to recurse along.
GlobalRef GcModule::global_for(mir::Value constant) {
  for (std::vector waiting{constant}; !waiting.empty();) {
    const mir::Value next = waiting.back();
    const mir::Constant& source = program.constants[next];
    const size_t depth = waiting.size();
    for (mir::Value field : source.fields) {
      if (needs_global(field) && !constants_[field.constant()]) waiting.push_back(field);
    }
    if (waiting.size() > depth) continue;
    waiting.pop_back();
    if (constants_[next.constant()]) continue;
    constants_[next.constant()] =
        source.type == core::buffer_type ? add_buffer(context_.symbols[Symbol(source.value)]) : add_cell(source);
  }
  return constants_[constant.constant()];
}

GlobalRef GcModule::add_row(const mir::Constant& row) {
  const ValueType array = types.of(row.type);
  Code initial;
  if (row.fields.empty()) {
    initial.i32(row.value).op(Opcode::ArrayNewDefault, array);
  } else {
    const std::optional<ValueType> box = types.box(row.type);
    const size_t width = row.fields.size() / row.value;
    for (size_t index = 0; index < row.fields.size(); ++index) {
      push_constant(initial, row.fields[index]);
      if (box && (index + 1) % width == 0) initial.op(Opcode::StructNew, *box);
    }
    initial.op(Opcode::ArrayNewFixed, array).number(row.value);
    module_.longest_constant_array = std::max(module_.longest_constant_array, static_cast<size_t>(row.value));
  }
  return module_.globals.add({unique_name("slots"), array, false, std::move(initial)});
}

GlobalRef GcModule::add_cell(const mir::Constant& cell) {
  if (program.types[cell.type].kind == mir::TypeKind::Slots) return add_row(cell);
  const auto variant = static_cast<uint32_t>(cell.value);
  Code initial;
  push_header(initial, cell.type, variant);
  for (mir::Value field : cell.fields) push_constant(initial, field);
  initial.op(Opcode::StructNew, types.variant(cell.type, variant));
  return module_.globals.add(
      {unique_name(program.types.variants(cell.type)[variant].name), types.of(cell.type), false, std::move(initial)});
}

GlobalRef GcModule::add_buffer(std::string_view bytes) {
  const ValueType buffer = types.of(core::buffer_type);
  Code initial;
  initial.i32(std::ssize(bytes) + buffer_trailer).op(Opcode::ArrayNewDefault, buffer);
  const GlobalRef global =
      module_.globals.add({unique_name("bytes"), buffer, false, std::move(initial), std::string(core::runtime_home)});
  if (bytes.empty()) return global;
  filling_.op(Opcode::GlobalGet, global).i32(0).i32(std::ssize(module_.data)).i32(std::ssize(bytes));
  filling_.op(Opcode::ArrayInitData, buffer).number(0);
  module_.data += bytes;
  return global;
}

FunctionRef GcModule::routine(BufferRoutine routine) {
  FunctionRef& known = routines_[routine];
  if (known) return known;
  Handwritten made = write_buffer_routine(routine, types.of(core::buffer_type));
  return known = add_routine(made.name, made.signature, std::move(made.locals), std::move(made.body));
}

FunctionRef GcModule::splicer(mir::TypeId slots_type) {
  FunctionRef& known = splicers_[slots_type];
  if (known) return known;
  Handwritten made = write_splice(types.of(slots_type));
  known = add_routine(made.name, made.signature, std::move(made.locals), std::move(made.body));
  // Like an instance of a generic function, it lives with its users.
  module_.functions[known].home.clear();
  return known;
}

}  // namespace xo::wasm
