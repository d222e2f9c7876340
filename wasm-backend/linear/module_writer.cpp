#include "wasm-backend/linear/module_writer.hpp"

#include <algorithm>
#include <utility>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "wasm-backend/linear/counting.hpp"
#include "wasm-backend/linear/linear_function.hpp"

namespace xo::wasm {
namespace {

constexpr uint32_t runtime_pages = 2;
constexpr uint32_t wasm_page_size = 65536;

}  // namespace

ModuleWriter::ModuleWriter(Context& context, mir::Program& program, const EmitOptions& options)
    : program(program),
      options(options),
      context_(context),
      functions_(program.functions.size()),
      globals_(program.globals.size()),
      addresses_(program.constants.size()) {
  module_.data_address = mir::Layouts::most_immediates;
}

Module ModuleWriter::write() && {
  FunctionRef start = program.start ? function(program.start) : FunctionRef();
  for (const mir::Export& exported : program.exports) {
    if (exported.function) {
      module_.exports.push_back({exported.name, ExportKind::Function, function(exported.function).index});
    } else {
      module_.exports.push_back({exported.name, ExportKind::Global, global(exported.global)});
    }
  }
  while (!pending_functions_.empty() || !pending_cells_.empty()) {
    for (mir::FunctionId id : std::exchange(pending_functions_, {})) write_function(id);
    for (mir::Value constant : std::exchange(pending_cells_, {})) write_static_cell(constant);
  }
  add_start(start);
  add_memory();
  return std::move(module_);
}

// A WASI host must have the instance before any of its functions is called, so it starts such a library itself.
void ModuleWriter::add_start(FunctionRef start) {
  auto is_wasi = [](const Module::Function& function) {
    return function.import && function.import->first == "wasi_snapshot_preview1";
  };
  if (program.is_library && std::ranges::none_of(module_.functions, is_wasi)) {
    module_.start = start;
    return;
  }
  std::string name = program.is_library ? "_initialize" : "_start";
  if (std::ranges::contains(module_.exports, name, &Module::Export::name)) return;
  if (!start) start = module_.functions.add({unique_name(name), module_.type_index({})});
  module_.exports.push_back({name, ExportKind::Function, start.index});
}

void ModuleWriter::add_memory() {
  uint32_t start =
      mir::align_up(module_.data_address + static_cast<uint32_t>(module_.data.size()), mir::heap_page_size) +
      (runtime_pages * mir::heap_page_size);
  if (heap_start_) module_.globals[*heap_start_].initial = start;
  module_.memory_size = (start / wasm_page_size) + 1;
  module_.exports.push_back({"memory", ExportKind::Memory});
}

std::string ModuleWriter::unique_name(const std::string& name) {
  if (!options.names) return {};
  uint32_t count = ++name_counts_[name];
  return count == 1 ? name : concat(name, '#', count);
}

FunctionRef ModuleWriter::function(mir::FunctionId id) {
  if (functions_[id]) return functions_[id];
  const mir::Function& source = program.functions[id];
  Signature signature;
  for (mir::Value parameter : source.parameters())
    signature.parameters.push_back(value_type_of(program.type_of(source, parameter)));
  for (mir::TypeId result : source.results) signature.results.push_back(value_type_of(result));
  Module::Function declared{unique_name(source.info.name), module_.type_index(signature)};
  if (source.info.import) {
    declared.import = {source.info.import->module, source.info.import->name};
  } else {
    pending_functions_.push_back(id);
  }
  return functions_[id] = module_.functions.add(std::move(declared));
}

void ModuleWriter::write_function(mir::FunctionId id) {
  auto [locals, body] = LinearFunction(*this, program.functions[id]).write();
  check_size(program.functions[id], locals.size(), body.bytes().size());
  module_.functions[functions_[id]].locals = std::move(locals);
  module_.functions[functions_[id]].body = std::move(body);
}

// The limits that the JavaScript API of WebAssembly sets, and that other engines follow.
void ModuleWriter::check_size(const mir::Function& function, size_t locals, size_t bytes) {
  auto check = [&](size_t count, size_t limit, std::string_view what) {
    if (count <= limit) return;
    Diagnostic& error = context_.diagnostics.report(xo::Code::UnsupportedFeature, function.info.location,
                                                    concat('`', function.info.name, "` is too large for WebAssembly"));
    error.notes.push_back(concat("It needs ", count, ' ', what, ", and engines allow ", limit, '.'));
    error.hint = "split it into smaller functions, or gather its values in a list or a record";
  };
  check(function.parameters().size(), 1000, "machine words of parameters and captures");
  check(function.parameters().size() + locals, 50000, "local variables");
  check(bytes, 7000000, "bytes of code");
}

FunctionRef ModuleWriter::routine(Routine routine) {
  FunctionRef& known = routines_[routine];
  if (known) return known;
  constexpr uint32_t parameter = 0;
  constexpr uint32_t spare = 1;
  Signature signature{{ValueType::I32}};
  Module::Function made{.locals = {ValueType::I32}};
  if (routine == Routine::Allocate) {
    made.name = "allocate";
    signature.results = {ValueType::I32};
    write_allocate(*this, made.body, [&] { made.body.get(parameter); }, spare);
    made.body.get(spare);
  } else if (routine == Routine::Free) {
    made.name = "free";
    write_free(made.body, parameter, spare);
  } else if (routine == Routine::Retain) {
    made.name = "retain";
    write_retain(*this, made.body, parameter);
  } else {
    made.name = "release";
    write_release(*this, made.body, parameter, spare);
  }
  made.name = unique_name(made.name);
  made.type = module_.type_index(signature);
  return known = module_.functions.add(std::move(made));
}

uint32_t ModuleWriter::global(mir::GlobalId id) {
  std::optional<uint32_t>& index = globals_[id];
  if (index) return *index;
  const mir::Global& source = program.globals[id];
  module_.globals.push_back(
      {unique_name(source.name), value_type_of(source.type), source.is_mutable, bits_of(source.initial)});
  return index.emplace(module_.globals.size() - 1);
}

uint32_t ModuleWriter::heap_start() {
  if (heap_start_) return *heap_start_;
  module_.globals.push_back({unique_name("heap_start"), ValueType::I32});
  return heap_start_.emplace(module_.globals.size() - 1);
}

uint32_t ModuleWriter::indirect_call_type(const Signature& signature) {
  if (!module_.table) module_.table.emplace();
  return module_.type_index(signature);
}

std::optional<uint32_t> ModuleWriter::tag_of(mir::TypeId type, uint32_t variant) {
  if (program.types[type].kind != mir::TypeKind::Function) return variant;
  mir::FunctionId entry = program.types.variants(type)[variant].entry;
  if (!entry || !program.functions[entry].is_live()) return std::nullopt;
  auto [place, is_new] = table_places_.try_emplace(entry, table_places_.size());
  if (!module_.table) module_.table.emplace();
  if (is_new) module_.table->push_back(function(entry));
  return place->second;
}

const CellLayout& ModuleWriter::cell(mir::TypeId type, uint32_t variant) {
  auto [entry, is_new] = cells_.try_emplace(pair_key(type.index, variant));
  if (is_new) entry->second = mir::lay_out_cell(program.layouts, type, variant, word_size);
  return entry->second;
}

uint32_t ModuleWriter::shape(const CellLayout& layout) {
  uint32_t& address = shapes_[{layout.size, layout.references_start, layout.references_end}];
  if (address != 0) return address;
  address = reserve(mir::shape_record_size, word_size);
  store(address + mir::shape_size_offset, layout.size, word_size);
  store(address + mir::shape_size_offset + word_size, layout.references_start, word_size);
  store(address + mir::shape_size_offset + (2 * word_size), layout.references_end, word_size);
  return address;
}

int64_t ModuleWriter::bits_of(mir::Value constant) {
  const mir::Constant& source = program.constants[constant];
  if (source.is_blank || !program.layouts.is_reference(source.type)) return source.value;
  uint32_t& address = addresses_[constant.constant()];
  if (address != 0) return address;
  if (source.type == core::buffer_type) return address = add_buffer(context_.symbols[Symbol(source.value)]);
  auto variant = static_cast<uint32_t>(source.value);
  if (std::optional<uint32_t> immediate = program.layouts.immediate(source.type, variant)) return *immediate;
  pending_cells_.push_back(constant);
  return address = reserve(cell(source.type, variant).size, word_size);
}

// A static cell's count is zero, so it is never taken for unshared.
void ModuleWriter::write_static_cell(mir::Value constant) {
  const mir::Constant& source = program.constants[constant];
  auto variant = static_cast<uint32_t>(source.value);
  uint32_t address = addresses_[constant.constant()];
  if (program.layouts.has_tag(source.type))
    store(address + mir::tag_offset, tag_of(source.type, variant).value_or(0), word_size);
  for (size_t slot = 0; slot < source.fields.size(); ++slot) {
    bool is_narrow = value_type_of(program.constants[source.fields[slot]].type) == ValueType::I32;
    store(address + cell(source.type, variant).offsets[slot], bits_of(source.fields[slot]),
          is_narrow ? word_size : 2 * word_size);
  }
}

// Nothing reads the count of a static buffer, so it takes no room.
uint32_t ModuleWriter::add_buffer(std::string_view bytes) {
  uint32_t address = reserve(mir::buffer_bytes_offset - word_size, 1) - word_size;
  store(address + mir::buffer_capacity_offset, bytes.size(), word_size);
  store(address + mir::buffer_used_offset, bytes.size(), word_size);
  module_.data += bytes;
  return address;
}

uint32_t ModuleWriter::reserve(uint32_t size, uint32_t alignment) {
  uint32_t offset = mir::align_up(static_cast<uint32_t>(module_.data.size()), alignment);
  module_.data.resize(offset + size);
  return module_.data_address + offset;
}

void ModuleWriter::store(uint32_t address, uint64_t value, uint32_t size) {
  for (uint32_t index = 0; index < size; ++index)
    module_.data[address - module_.data_address + index] = static_cast<char>(value >> (8 * index));
}

Emitted emit(Context& context, mir::Program& program, const EmitOptions& options) {
  return ModuleWriter(context, program, options).write().encode(options.names);
}

}  // namespace xo::wasm
