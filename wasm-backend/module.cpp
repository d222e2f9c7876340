#include "wasm-backend/module.hpp"

#include <algorithm>
#include <utility>

namespace xo::wasm {
namespace {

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
};

constexpr size_t huge_function_size = 300000;
constexpr uint8_t function_type = 0x60;
constexpr uint8_t function_reference = 0x70;
constexpr uint8_t function_names = 1;
constexpr uint8_t global_names = 7;

Code vector_of(const auto& items, const auto& write) {
  Code out;
  out.number(std::ranges::size(items));
  for (const auto& item : items) write(out, item);
  return out;
}

void write_types(Code& out, const std::vector<ValueType>& types) {
  out.number(types.size());
  for (ValueType type : types) out.byte(std::to_underlying(type));
}

class Encoder {
 public:
  explicit Encoder(const Module& module) : module_(module), indices_(module.functions.size()) {
    for (FunctionRef id : module.functions.ids()) (module.functions[id].import ? imported_ : defined_).push_back(id);
    all_ = imported_;
    all_.append_range(defined_);
    for (uint32_t index = 0; index < all_.size(); ++index) indices_[all_[index]] = index;
  }

  Emitted run(bool with_names) {
    for (uint8_t byte : {0x00, 0x61, 0x73, 0x6D, 0x01, 0x00, 0x00, 0x00}) out_.byte(byte);
    write_declarations();
    write_definitions();
    if (with_names) write_names();
    auto is_huge = [](const Module::Function& function) { return function.body.bytes().size() > huge_function_size; };
    return {out_.bytes(), std::ranges::any_of(module_.functions, is_huge)};
  }

 private:
  void section(Section id, const Code& content) { out_.byte(std::to_underlying(id)).nested(content); }

  void section(Section id, const auto& items, const auto& write) {
    if (!items.empty()) section(id, vector_of(items, write));
  }

  void write_declarations() {
    std::vector<const Signature*> signatures(module_.types.size());
    for (const auto& [signature, index] : module_.types) signatures[index] = &signature;
    section(Section::Type, signatures, [](Code& out, const Signature* signature) {
      write_types(out.byte(function_type), signature->parameters);
      write_types(out, signature->results);
    });
    section(Section::Import, imported_, [&](Code& out, FunctionRef id) {
      const Module::Function& function = module_.functions[id];
      out.text(function.import->first).text(function.import->second).byte(0).number(function.type);
    });
    section(Section::Function, defined_, [&](Code& out, FunctionRef id) { out.number(module_.functions[id].type); });
    if (const auto& table = module_.table) {
      section(Section::Table,
              Code().number(1).byte(function_reference).byte(1).number(table->size()).number(table->size()));
    }
    if (module_.memory_size) section(Section::Memory, Code().number(1).byte(0).number(*module_.memory_size));
    section(Section::Global, module_.globals, [](Code& out, const Module::Global& global) {
      out.byte(std::to_underlying(global.type))
          .byte(global.is_mutable ? 1 : 0)
          .constant(global.type, global.initial)
          .end();
    });
    section(Section::Export, module_.exports, [&](Code& out, const Module::Export& exported) {
      out.text(exported.name).byte(std::to_underlying(exported.kind));
      out.number(exported.kind == ExportKind::Function ? indices_[FunctionRef(exported.index)] : exported.index);
    });
    if (module_.start) section(Section::Start, Code().number(indices_[module_.start]));
  }

  void write_definitions() {
    if (module_.table && !module_.table->empty()) {
      Code segment;
      segment.number(1).byte(0).i32(0).end().number(module_.table->size());
      for (FunctionRef id : *module_.table) segment.number(indices_[id]);
      section(Section::Element, segment);
    }
    section(Section::Code, defined_, [&](Code& out, FunctionRef id) { out.nested(body_of(module_.functions[id])); });
    if (!module_.data.empty())
      section(Section::Data, Code().number(1).byte(0).i32(module_.data_address).end().text(module_.data));
  }

  Code body_of(const Module::Function& function) const {
    std::vector<std::pair<uint32_t, ValueType>> runs;
    for (ValueType type : function.locals) {
      if (runs.empty() || runs.back().second != type) runs.emplace_back(0, type);
      ++runs.back().first;
    }
    Code body =
        vector_of(runs, [](Code& out, const auto& run) { out.number(run.first).byte(std::to_underlying(run.second)); });
    return std::move(body.link(function.body, indices_).end());
  }

  void write_names() {
    Code functions =
        vector_of(all_, [&](Code& out, FunctionRef id) { out.number(indices_[id]).text(module_.functions[id].name); });
    uint32_t index = 0;
    Code globals = vector_of(module_.globals,
                             [&](Code& out, const Module::Global& global) { out.number(index++).text(global.name); });
    section(Section::Custom,
            Code().text("name").byte(function_names).nested(functions).byte(global_names).nested(globals));
  }

  const Module& module_;
  std::vector<FunctionRef> imported_;
  std::vector<FunctionRef> defined_;
  std::vector<FunctionRef> all_;
  Table<FunctionRef, uint32_t> indices_;
  Code out_;
};

}  // namespace

uint32_t Module::type_index(const Signature& signature) {
  return types.try_emplace(signature, types.size()).first->second;
}

Emitted Module::encode(bool with_names) const {
  return Encoder(*this).run(with_names);
}

}  // namespace xo::wasm
