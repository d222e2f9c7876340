// The binary format of a module.
#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "wasm-backend/module.hpp"

namespace xo::wasm {
namespace {

using Kind = Entity::Kind;

enum class Section : uint8_t {
  Custom = 0,
  Type = 1,
  Import = 2,
  Function = 3,
  Table = 4,
  Memory = 5,
  Global = 6,
  Export = 7,
  Start = 8,
  Element = 9,
  Code = 10,
  Data = 11,
  DataCount = 12,
};

constexpr size_t huge_function_size = 300'000;
constexpr uint8_t recursion_group = 0x4E;
constexpr uint8_t final_subtype = 0x4F;
constexpr uint8_t open_subtype = 0x50;
constexpr uint8_t array_type = 0x5E;
constexpr uint8_t struct_type = 0x5F;
constexpr uint8_t function_type = 0x60;
constexpr uint8_t function_reference = 0x70;
constexpr uint8_t active_segment = 0;
constexpr uint8_t passive_segment = 1;
constexpr uint8_t declaring_segment = 3;
constexpr uint8_t function_names = 1;
constexpr uint8_t type_names = 4;
constexpr uint8_t global_names = 7;

void write_vector(Code& out, const auto& items, const auto& write) {
  out.number(std::ranges::size(items));
  for (const auto& item : items) write(out, item);
}

void write_signature(Code& out, const Signature& signature) {
  write_vector(out.byte(function_type), signature.parameters, std::mem_fn(&Code::type));
  write_vector(out, signature.results, std::mem_fn(&Code::type));
}

void write_heap_type(Code& out, const HeapType& type) {
  auto write_field = [](Code& to, HeapType::Field field) { to.type(field.type).byte(field.is_mutable ? 1 : 0); };
  if (type.parent || !type.is_final) out.byte(type.is_final ? final_subtype : open_subtype).number(type.parent ? 1 : 0);
  if (type.parent) out.number(type_index_of(*type.parent));
  switch (type.kind) {
    case HeapType::Kind::Struct: return write_vector(out.byte(struct_type), type.fields, write_field);
    case HeapType::Kind::Array: return write_field(out.byte(array_type), type.fields[0]);
    case HeapType::Kind::Function: return write_signature(out, type.signature);
  }
}

class Encoder {
 public:
  Encoder(const Module& module, const Part& part) : module_(module), part_(part) {
    for (const auto& [entity, name] : part.imports) add(entity);
    for (Entity entity : part.definitions) {
      add(entity);
      of_kind(defined_, entity.kind).push_back(entity);
    }
  }

  Emitted run(bool with_names) && {
    for (uint8_t byte : {0x00, 0x61, 0x73, 0x6D, 0x01, 0x00, 0x00, 0x00}) out_.byte(byte);
    write_types();
    write_declarations();
    write_elements();
    write_code_and_data();
    if (with_names) write_names();
    Emitted emitted{.name = part_.name, .bytes = out_.bytes(), .marks = out_.marks()};
    for (Entity entity : of_kind(defined_, Kind::Function)) {
      emitted.has_huge_function |=
          function(entity).body.bytes().size() > huge_function_size || function(entity).is_huge;
      if (!emitted.marks.empty()) emitted.calls.push_back(function(entity).body.calls());
    }
    return emitted;
  }

 private:
  using ByKind = std::array<std::vector<Entity>, 4>;

  static std::vector<Entity>& of_kind(ByKind& entities, Kind kind) { return entities[std::to_underlying(kind)]; }
  const Module::Function& function(Entity entity) const { return module_.functions[FunctionRef(entity.id)]; }
  const Module::Global& global(Entity entity) const { return module_.globals[GlobalRef(entity.id)]; }

  void add(Entity entity) {
    indices_[entity] = static_cast<uint32_t>(of_kind(all_, entity.kind).size());
    of_kind(all_, entity.kind).push_back(entity);
  }

  Code& link(Code& out, const Code& code) const {
    return out.link(code, [&](Entity entity) { return indices_.at(entity); }).end();
  }

  void section(Section id, const Code& content) { out_.byte(std::to_underlying(id)).nested(content); }

  void section(Section id, const auto& items, const auto& write) {
    Code content;
    write_vector(content, items, write);
    if (!items.empty()) section(id, content);
  }

  // Every part has all the types, and so they agree on each.
  void write_types() {
    std::vector<const Signature*> signatures(module_.signatures.size());
    for (const auto& [signature, index] : module_.signatures) signatures[index] = &signature;
    if (!module_.heap_types.empty()) signatures.insert(signatures.begin(), nullptr);
    section(Section::Type, signatures, [&](Code& out, const Signature* signature) {
      if (signature) return write_signature(out, *signature);
      write_vector(out.byte(recursion_group), module_.heap_types, write_heap_type);
    });
  }

  void describe(Code& out, Entity entity) const {
    switch (entity.kind) {
      case Kind::Function: {
        const Module::Function& declared = function(entity);
        out.number(declared.heap_type ? type_index_of(*declared.heap_type)
                                      : module_.heap_types.size() + declared.signature);
        return;
      }
      case Kind::Table: {
        const size_t size = module_.table ? module_.table->size() : 0;
        out.byte(function_reference).byte(1).number(size).number(size);
        return;
      }
      case Kind::Memory: out.byte(0).number(module_.memory_size); return;
      case Kind::Global: out.type(global(entity).type).byte(global(entity).is_mutable ? 1 : 0); return;
    }
  }

  void write_declarations() {
    section(Section::Import, part_.imports, [&](Code& out, const auto& import) {
      describe(out.text(import.second.module).text(import.second.name).byte(std::to_underlying(import.first.kind)),
               import.first);
    });
    auto declare = [&](Code& out, Entity entity) {
      describe(out, entity);
      if (entity.kind == Kind::Global) link(out, global(entity).initial);
    };
    section(Section::Function, of_kind(defined_, Kind::Function), declare);
    section(Section::Table, of_kind(defined_, Kind::Table), declare);
    section(Section::Memory, of_kind(defined_, Kind::Memory), declare);
    section(Section::Global, of_kind(defined_, Kind::Global), declare);
    section(Section::Export, part_.exports, [&](Code& out, const Export& exported) {
      out.text(exported.name).byte(std::to_underlying(exported.entity.kind)).number(indices_.at(exported.entity));
    });
    if (part_.start) section(Section::Start, Code().number(indices_.at(Entity::of(part_.start))));
  }

  void write_elements() {
    // By where each run starts in the table. The functions that code refers to must be declared too.
    std::vector<std::pair<std::optional<uint32_t>, std::vector<Entity>>> segments;
    std::optional<uint32_t> next;
    for (uint32_t place : part_.closures) {
      if (std::exchange(next, place + 1) != place) segments.emplace_back(place, std::vector<Entity>());
      if (module_.table) segments.back().second.push_back(Entity::of((*module_.table)[place]));
    }
    std::set<Entity> values;
    for (Entity entity : of_kind(defined_, Kind::Function)) {
      for (const Code::Reference& reference : function(entity).body.references()) {
        if (reference.is_value) values.insert(reference.entity);
      }
    }
    if (!values.empty()) segments.emplace_back(std::nullopt, std::vector(values.begin(), values.end()));
    section(Section::Element, segments, [&](Code& out, const auto& segment) {
      if (segment.first) {
        out.byte(active_segment).i32(*segment.first).end();
      } else {
        out.byte(declaring_segment).byte(0);
      }
      write_vector(out, segment.second, [&](Code& to, Entity entity) { to.number(indices_.at(entity)); });
    });
  }

  void write_code_and_data() {
    const bool has_data = !module_.data.empty() && !of_kind(defined_, Kind::Memory).empty();
    if (has_data && !module_.data_address) section(Section::DataCount, Code().number(1));
    section(Section::Code, of_kind(defined_, Kind::Function),
            [&](Code& out, Entity entity) { out.nested(body_of(function(entity))); });
    if (!has_data) return;
    Code segment;
    segment.number(1).byte(module_.data_address ? active_segment : passive_segment);
    if (module_.data_address) segment.i32(*module_.data_address).end();
    section(Section::Data, segment.text(module_.data));
  }

  Code body_of(const Module::Function& source) const {
    std::vector<std::pair<uint32_t, ValueType>> runs;
    for (ValueType type : source.locals) {
      if (runs.empty() || runs.back().second != type) runs.emplace_back(0, type);
      ++runs.back().first;
    }
    Code body;
    write_vector(body, runs, [](Code& out, const auto& run) { out.number(run.first).type(run.second); });
    link(body, source.body);
    if (!body.marks().empty()) body.locate({});
    return body;
  }

  void write_names() {
    Code names;
    names.text("name");
    auto subsection = [&](uint8_t id, const auto& items, const auto& name_of) {
      Code content;
      uint32_t index = 0;
      write_vector(content, items, [&](Code& out, const auto& item) { out.number(index++).text(name_of(item)); });
      if (!items.empty()) names.byte(id).nested(content);
    };
    subsection(function_names, of_kind(all_, Kind::Function), [&](Entity entity) { return function(entity).name; });
    subsection(type_names, module_.heap_types, std::mem_fn(&HeapType::name));
    subsection(global_names, of_kind(all_, Kind::Global), [&](Entity entity) { return global(entity).name; });
    section(Section::Custom, names);
  }

  const Module& module_;
  const Part& part_;
  ByKind all_;
  ByKind defined_;
  std::map<Entity, uint32_t> indices_;
  Code out_;
};

}  // namespace

Emitted encode(const Module& module, const Part& part, bool with_names) {
  return Encoder(module, part).run(with_names);
}

}  // namespace xo::wasm
