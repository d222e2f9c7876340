#include "wasm-backend/linear/linear_module.hpp"

#include <utility>

#include "base/hash.hpp"
#include "wasm-backend/linear/counting.hpp"
#include "wasm-backend/linear/linear_function.hpp"

namespace xo::wasm {
namespace {

constexpr uint32_t runtime_pages = 2;
// After the immediates, the record of a failure, and the arguments of a system call.
constexpr uint32_t data_address = 64;
static_assert(data_address >= mir::Layouts::most_immediates);

}  // namespace

LinearModule::LinearModule(Context& context, mir::Program& program, const EmitOptions& options)
    : ModuleWriter(context, program, options), addresses_(program.constants.size()) {
  module_.data_address = data_address;
}

void LinearModule::write_body(const mir::Function& source, Module::Function& target) {
  closures_made_.clear();
  LinearFunction(*this, source).write(target);
  target.closures = closures_made_;
}

bool LinearModule::write_pending() {
  const std::vector<mir::Value> cells = std::exchange(pending_cells_, {});
  for (mir::Value constant : cells) write_static_cell(constant);
  return !cells.empty();
}

uint32_t LinearModule::finish() {
  return mir::align_up(data_address + static_cast<uint32_t>(module_.data.size()), mir::heap_page_size) +
         (runtime_pages * mir::heap_page_size);
}

void LinearModule::push_constant(Code& code, mir::Value constant) {
  const mir::Constant& source = program.constants[constant];
  if (!source.is_blank && program.types[source.type].kind == mir::TypeKind::Function)
    tag_to_store(source.type, static_cast<uint32_t>(source.value));
  code.constant(value_type(source.type), bits_of(constant));
}

FunctionRef LinearModule::routine(Routine routine) {
  FunctionRef& known = routines_[routine];
  if (known) return known;
  constexpr uint32_t parameter = 0;
  constexpr uint32_t spare = 1;
  Signature signature{{ValueType::I32}};
  Module::Function made;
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
  return known = add_routine(made.name, signature, {ValueType::I32}, std::move(made.body));
}

uint32_t LinearModule::indirect_call_type(const Signature& signature) {
  if (!module_.table) module_.table.emplace();
  return module_.signature_index(signature);
}

std::optional<uint32_t> LinearModule::tag_of(mir::TypeId type, uint32_t variant) {
  if (program.types[type].kind != mir::TypeKind::Function) return variant;
  mir::FunctionId entry = entry_of(type, variant);
  if (!entry) return std::nullopt;
  auto [place, is_new] = table_places_.try_emplace(entry, table_places_.size());
  if (!module_.table) module_.table.emplace();
  if (is_new) module_.table->push_back(function(entry));
  return place->second;
}

uint32_t LinearModule::tag_to_store(mir::TypeId type, uint32_t variant) {
  const std::optional<uint32_t> tag = tag_of(type, variant);
  if (tag && program.types[type].kind == mir::TypeKind::Function) closures_made_.push_back(*tag);
  return tag.value_or(0);
}

const CellLayout& LinearModule::cell(mir::TypeId type, uint32_t variant) {
  auto [entry, is_new] = cells_.try_emplace(pair_key(type.index, variant));
  if (is_new) entry->second = mir::lay_out_cell(program.layouts, type, variant, word_size);
  return entry->second;
}

uint32_t LinearModule::shape(const CellLayout& layout) {
  uint32_t& address = shapes_[{layout.size, layout.references_start, layout.references_end}];
  if (address != 0) return address;
  address = reserve(mir::shape_record_size, word_size);
  store(address + mir::shape_size_offset, layout.size, word_size);
  store(address + mir::shape_size_offset + word_size, layout.references_start, word_size);
  store(address + mir::shape_size_offset + (2 * word_size), layout.references_end, word_size);
  return address;
}

int64_t LinearModule::bits_of(mir::Value constant) {
  const mir::Constant& source = program.constants[constant];
  if (source.is_blank || !program.layouts.is_reference(source.type)) return source.value;
  uint32_t& address = addresses_[constant.constant()];
  if (address != 0) return address;
  if (source.type == core::buffer_type) return address = add_buffer(context_.symbols[Symbol(source.value)]);
  if (program.types[source.type].kind == mir::TypeKind::Slots) return address = add_row(source);
  auto variant = static_cast<uint32_t>(source.value);
  if (std::optional<uint32_t> immediate = program.layouts.immediate(source.type, variant)) return *immediate;
  pending_cells_.push_back(constant);
  return address = reserve(cell(source.type, variant).size, word_size);
}

// A static cell's count is zero, so it is never taken for unshared.
void LinearModule::write_static_cell(mir::Value constant) {
  const mir::Constant& source = program.constants[constant];
  auto variant = static_cast<uint32_t>(source.value);
  uint32_t address = addresses_[constant.constant()];
  if (program.layouts.has_tag(source.type))
    store(address + mir::tag_offset, tag_of(source.type, variant).value_or(0), word_size);
  store_fields(address, cell(source.type, variant), source);
}

uint32_t LinearModule::add_row(const mir::Constant& row) {
  const CellLayout element = mir::lay_out_element(program.layouts, program.types[row.type].arguments[0], word_size);
  const CellLayout whole = mir::lay_out_row(element, static_cast<uint32_t>(row.value));
  const uint32_t address = reserve(whole.size, word_size);
  store(address + mir::slots_length_offset, row.value, word_size);
  store(address + mir::slots_format_offset, mir::element_format(element), word_size);
  store_fields(address, whole, row);
  return address;
}

void LinearModule::store_fields(uint32_t address, const CellLayout& layout, const mir::Constant& source) {
  for (size_t slot = 0; slot < source.fields.size(); ++slot) {
    const mir::TypeId type = program.constants[source.fields[slot]].type;
    const int64_t bits = bits_of(source.fields[slot]);
    store(address + layout.offsets[slot], type == core::f32_type ? single_precision(bits) : bits,
          core::is_number(type) ? core::format_of(type).bits / 8 : word_size);
  }
}

// Nothing reads the count of a static buffer, so it takes no room.
uint32_t LinearModule::add_buffer(std::string_view bytes) {
  uint32_t address = reserve(mir::buffer_bytes_offset - word_size, 1) - word_size;
  store(address + mir::buffer_capacity_offset, bytes.size(), word_size);
  store(address + mir::buffer_used_offset, bytes.size(), word_size);
  module_.data += bytes;
  return address;
}

uint32_t LinearModule::reserve(uint32_t size, uint32_t alignment) {
  uint32_t offset = mir::align_up(static_cast<uint32_t>(module_.data.size()), alignment);
  module_.data.resize(offset + size);
  return data_address + offset;
}

void LinearModule::store(uint32_t address, uint64_t value, uint32_t size) {
  for (uint32_t index = 0; index < size; ++index)
    module_.data[address - data_address + index] = static_cast<char>(value >> (8 * index));
}

}  // namespace xo::wasm
