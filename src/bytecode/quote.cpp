// Turns a value on the machine's heap back into Core. Each cell is bound once, so what was shared stays shared, and a
// long list does not become depth.
//
//   [1, 2]   =>   let a = Cons(2, Empty); let b = Cons(1, a); b
#include "bytecode/quote.hpp"

#include <cmath>
#include <map>
#include <utility>

#include "base/text.hpp"
#include "core/integers.hpp"

namespace xo::bytecode {
namespace {

using core::NodeId;
using core::TypeId;
using core::TypeKind;

constexpr size_t most_cells = 1'000'000;
constexpr size_t most_megabytes = 64;
constexpr Word canonical_nan = 0x7FF8'0000'0000'0000;

struct Typed {
  Word word;
  TypeId type;
  auto operator<=>(const Typed&) const = default;
};

class Quoter : public core::Builder {
 public:
  Quoter(Compiler& compiler, Symbols& symbols)
      : Builder(compiler.program, symbols), compiler_(compiler), types_(compiler.program.types), symbols_(symbols) {}

  std::expected<NodeId, std::string> run(Typed root) {
    for (std::vector waiting{root}; !waiting.empty();) {
      const Typed value = waiting.back();
      if (is_ready(value)) {
        waiting.pop_back();
        continue;
      }
      if (std::string obstacle = obstacle_in(value); !obstacle.empty()) return std::unexpected(std::move(obstacle));
      const std::vector<Typed> parts = parts_of(value);
      const size_t depth = waiting.size();
      for (const Typed part : parts) {
        if (!is_ready(part)) waiting.push_back(part);
      }
      if (waiting.size() == depth) cells_[value] = bind(steps_, build(value, parts));
      if (cells_.size() > most_cells) return std::unexpected(concat("has more than ", most_cells, " parts"));
      if (bytes_ > most_megabytes << 20)
        return std::unexpected(concat("has more than ", most_megabytes, " MiB of text"));
    }
    return sequence(std::move(steps_), refer_to(root));
  }

 private:
  bool is_cell(Typed value) { return compiler_.is_reference(value.type) && is_large(value.word); }
  bool is_ready(Typed value) { return !is_cell(value) || cells_.contains(value); }

  // Empty if there is none. Only these could make a cycle, or change after all.
  std::string obstacle_in(Typed value) {
    const TypeKind kind = types_[value.type].kind;
    if (kind == TypeKind::Function && shape_of(cell_at(value.word)) != empty_shape)
      return concat("holds a function that captures a variable, of type `", types_.show(value.type), '`');
    if (kind != TypeKind::Data) return "";
    const std::string& module = types_.definition(value.type).module;
    return module == "xo/array" || module == "xo/bytes" ? concat("holds a mutable `", types_.show(value.type), '`')
                                                        : "";
  }

  // For slots, their length.
  uint32_t variant_of(Typed value) {
    const std::vector<core::Variant>& variants = types_.variants(value.type);
    if (variants.size() == 1) return 0;
    if (!compiler_.is_reference(value.type)) return static_cast<uint32_t>(value.word);
    if (value.word == 0) return variants[0].fields.empty() ? 0 : 1;
    const uint32_t tag = tag_of(cell_at(value.word));
    if (types_[value.type].kind != TypeKind::Function) return tag;
    return std::ranges::find(variants, compiler_.function_of(RoutineId(tag)), &core::Variant::code) - variants.begin();
  }

  static bool fits_word(Typed large_int) {
    return tag_of(cell_at(cell_at(large_int.word)[1 + core::digits_field])) == core::small_variant;
  }

  std::vector<Typed> parts_of(Typed value) {
    if (value.type == core::string_type || value.type == core::bit_array_type || value.type == core::buffer_type)
      return {};
    if (value.type == core::int_type) {
      if (fits_word(value)) return {};
      return {{value.word, compiler_.program.integer_type}};
    }
    const Word* cell = cell_at(value.word);
    const uint32_t variant = variant_of(value);
    std::vector<Typed> parts;
    if (types_[value.type].kind == TypeKind::Slots) {
      for (uint32_t index = 0; index < variant; ++index)
        parts.push_back({cell[1 + index], types_[value.type].arguments[0]});
    } else {
      for (const TypeId field : types_.variants(value.type)[variant].fields) parts.push_back({*++cell, field});
    }
    return parts;
  }

  NodeId refer_to(Typed value) {
    if (is_cell(value)) return get(cells_.at(value));
    if (types_.has_variants(value.type)) return construct(value.type, variant_of(value), {});
    // Processors differ in which NaN they make.
    const bool is_nan = core::is_floating(value.type) && std::isnan(std::bit_cast<double>(value.word));
    return integer(static_cast<int64_t>(is_nan ? canonical_nan : value.word), value.type);
  }

  std::string_view counted(std::string_view bytes) {
    bytes_ += bytes.size();
    return bytes;
  }

  NodeId build(Typed value, std::span<const Typed> parts) {
    if (value.type == core::int_type) {
      if (fits_word(value)) return integer(static_cast<int64_t>(cell_at(value.word)[1 + core::low_field]));
      return primitive(core::Primitive::Pack, value.type, {refer_to(parts[0])});
    }
    if (value.type == core::string_type) return string(counted(text_of(value.word)));
    if (value.type == core::bit_array_type) return build_bits(cell_at(value.word));
    if (value.type == core::buffer_type) {
      const Symbol content = symbols_.intern(counted({bytes_of(value.word), tag_of(cell_at(value.word))}));
      return add({.op = core::Op::Bytes, .type = value.type, .target = content.index});
    }
    core::NodeList fields;
    for (const Typed part : parts) fields.push_back(refer_to(part));
    return construct(value.type, variant_of(value), std::move(fields));
  }

  // The window may start anywhere in a byte.
  NodeId build_bits(const Word* window) {
    const auto* source = reinterpret_cast<const uint8_t*>(bytes_of(window[1])) + window[2] / 8;
    const Word size = window[3] - window[2];
    std::string bytes((size + 7) / 8, '\0');
    for (size_t index = 0; index < bytes.size(); ++index)
      bytes[index] = static_cast<char>(((source[index] << 8) | source[index + 1]) >> (8 - window[2] % 8));
    if (size % 8 != 0) bytes.back() = static_cast<char>(bytes.back() & (0xFF00 >> (size % 8)));
    return bit_array(counted(bytes), static_cast<int64_t>(size));
  }

  Compiler& compiler_;
  core::Types& types_;
  Symbols& symbols_;
  core::NodeList steps_;
  std::map<Typed, core::VariableId> cells_;
  size_t bytes_ = 0;
};

}  // namespace

std::expected<void, std::string> quote(Compiler& compiler, Symbols& symbols, core::FunctionId constant, Word value) {
  core::Function& function = compiler.program.functions[constant];
  Quoter quoter(compiler, symbols);
  return quoter.run({value, function.result}).transform([&](NodeId body) {
    function.body = body;
    function.nodes = std::move(quoter.function.nodes);
    function.variables = std::move(quoter.function.variables);
  });
}

}  // namespace xo::bytecode
