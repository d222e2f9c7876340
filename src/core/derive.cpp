#include "core/derive.hpp"

#include <algorithm>
#include <functional>
#include <ranges>
#include <utility>

#include "base/text.hpp"
#include "core/builder.hpp"
#include "core/restore.hpp"

namespace xo::core {
namespace {

class Deriver : Builder {
 public:
  Deriver(Program& program, Symbols& symbols, TypeId type)
      : Builder(program, symbols),
        program_(program),
        type_(type),
        variants_(program.types.variants(type)),
        subject_(parameter(type)) {}

  Function equal() {
    VariableId other = parameter(type_);
    if (is_floating(type_)) {
      auto bits = [&](VariableId value) { return primitive(Primitive::FloatToBits, int_type, {widen(get(value))}); };
      return finish("equal", primitive(Primitive::Identical, bool_type, {bits(subject_), bits(other)}));
    }
    Label differ = label();
    NodeId body = for_each_variant(bool_type, [&](uint32_t variant) {
      NodeId same_fields = equal_fields(other, variant, differ);
      if (variants_.size() == 1) return same_fields;
      return switch_on(get(other), bool_type, NodeList{when(variant, same_fields), jump(differ, bool_type)});
    });
    // Shared structure need not be walked.
    if (program_.types.is_recursive(type_)) {
      NodeId shared = primitive(Primitive::Identical, bool_type, {get(subject_), get(other)});
      body = branch(shared, boolean(true), body);
    }
    return finish("equal", join(body, bool_type, NodeList{handler(differ, {}, boolean(false))}));
  }

  Function hash() {
    VariableId seed = parameter(int_type);
    if (is_sized(type_)) return finish("hash", primitive(Primitive::Hash, int_type, {widen(get(subject_)), get(seed)}));
    if (is_function() || !program_.types.has_variants(type_)) return finish("hash", get(seed));
    return finish("hash", for_each_variant(int_type, [&](uint32_t variant) {
                    NodeId state = get(seed);
                    if (variants_.size() > 1) state = call(Hook::Mix, {state, integer(variant)});
                    NodeList steps;
                    for (uint32_t index : visiting_order(variant)) {
                      VariableId before = bind(steps, state);
                      state = primitive(Primitive::Hash, int_type, {read(subject_, variant, index), get(before)});
                    }
                    return sequence(std::move(steps), state);
                  }));
  }

  Function view() {
    const Type& type = program_.types[type_];
    if (is_sized(type_))
      return finish("view", primitive(Primitive::View, program_.result_of(Hook::RecordView), {widen(get(subject_))}));
    if (is_function()) return finish("view", call(Hook::FunctionView, {integer(std::ssize(type.arguments) - 1)}));
    if (wraps_reflected(program_, type_))
      return finish("view", primitive(Primitive::View, program_.result_of(Hook::RecordView), {read(subject_, 0, 0)}));
    if (type.kind != TypeKind::Tuple &&
        (type.kind != TypeKind::Data || program_.types.definition(type_).variants.empty()))
      return finish("view", call(Hook::ExternalView, {string(program_.types.show(type_))}));
    TypeId list_type =
        program_.types.intern(TypeKind::Data, {program_.result_of(Hook::Reflect)}, list_definition.index);
    return finish("view", for_each_variant(program_.result_of(Hook::RecordView), [&](uint32_t variant) {
                    NodeList fields;
                    for (uint32_t index = 0; index < variants_[variant].fields.size(); ++index) {
                      fields.push_back(call(Hook::Reflect, {read(subject_, variant, index)}));
                    }
                    if (type.kind == TypeKind::Tuple) return call(Hook::TupleView, {list(list_type, fields)});
                    return call(Hook::RecordView, {string(variants_[variant].name), list(list_type, fields)});
                  }));
  }

 private:
  bool is_function() const { return program_.types[type_].kind == TypeKind::Function; }

  Function finish(std::string_view operation, NodeId body) {
    function.info.name = concat(operation, '<', program_.types.show(type_), '>');
    function.result = type_of(body);
    function.body = body;
    return std::move(function);
  }

  NodeId read(VariableId record, uint32_t variant, uint32_t index) {
    return field(get(record), variant, index, variants_[variant].fields[index]);
  }

  NodeId for_each_variant(TypeId type, const std::function<NodeId(uint32_t)>& outcome_of) {
    if (variants_.empty()) return unreachable(type);
    if (variants_.size() == 1) return outcome_of(0);
    NodeList outcomes;
    for (uint32_t variant = 0; variant < variants_.size(); ++variant) {
      NodeId outcome = outcome_of(variant);
      outcomes.push_back(variant + 1 < variants_.size() ? when(variant, outcome) : outcome);
    }
    return switch_on(get(subject_), type, outcomes);
  }

  // Fields that can lead back to this type come last, so that walking along a list is a tail call.
  std::vector<uint32_t> visiting_order(uint32_t variant) const {
    const TypeList& fields = variants_[variant].fields;
    auto order = std::ranges::to<std::vector>(std::views::iota(0U, static_cast<uint32_t>(fields.size())));
    std::ranges::stable_sort(order, {}, [&](uint32_t index) {
      if (fields[index] == type_) return 2;
      return program_.types[fields[index]].arguments.empty() && !program_.types.is_recursive(fields[index]) ? 0 : 1;
    });
    return order;
  }

  NodeId equal_fields(VariableId other, uint32_t variant, Label differ) {
    NodeList steps;
    NodeId last;
    for (uint32_t index : visiting_order(variant)) {
      if (last) steps.push_back(require(last, differ));
      last = primitive(Primitive::Equal, bool_type, {read(subject_, variant, index), read(other, variant, index)});
    }
    return sequence(std::move(steps), last ? last : boolean(true));
  }

  Program& program_;
  TypeId type_;
  const std::vector<Variant>& variants_;
  VariableId subject_;
};

}  // namespace

Function derive(Program& program, Symbols& symbols, Derivable operation, TypeId type) {
  Deriver deriver(program, symbols, type);
  switch (operation) {
    case Derivable::Equal: return deriver.equal();
    case Derivable::Hash: return deriver.hash();
    case Derivable::View: return deriver.view();
    case Derivable::Restore: return derive_restore(program, symbols, type);
  }
  std::unreachable();
}

}  // namespace xo::core
