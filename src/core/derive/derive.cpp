#include "core/derive/derive.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <ranges>
#include <utility>

#include "base/text.hpp"
#include "core/builder.hpp"
#include "core/derive/boxes.hpp"
#include "core/derive/dispatch.hpp"
#include "core/derive/restore.hpp"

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
    if (is_floating(type_)) return finish("equal", equal_floats(other));
    if (is_function()) return finish("equal", equal_closures(other));
    Label differ = label();
    NodeId body = for_each_variant(bool_type, [&](uint32_t variant) {
      const auto reader = [&](VariableId record) {
        return [=, this](uint32_t index) { return read(record, variant, index); };
      };
      NodeId same_fields = equal_fields(variant, reader(subject_), reader(other), differ);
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
    VariableId seed = parameter(word_type);
    if (is_sized(type_))
      return finish("hash", primitive(Primitive::Hash, word_type, {widen(get(subject_)), get(seed)}));
    if (is_function() || !program_.types.has_variants(type_)) return finish("hash", get(seed));
    return finish("hash", for_each_variant(word_type, [&](uint32_t variant) {
                    NodeId state = get(seed);
                    if (variants_.size() > 1) state = call(Hook::Mix, {state, word(variant)});
                    NodeList steps;
                    for (uint32_t index : visiting_order(variant)) {
                      VariableId before = bind(steps, state);
                      state = primitive(Primitive::Hash, word_type, {read(subject_, variant, index), get(before)});
                    }
                    return sequence(std::move(steps), state);
                  }));
  }

  Function order() {
    const VariableId other = parameter(type_);
    const auto order_by = [&](const auto& key) {
      return finish("order", primitive(Primitive::Order, word_type, {key(subject_), key(other)}));
    };
    if (is_sized(type_)) return order_by([&](VariableId value) { return widen(get(value)); });
    // Where the runtime has its own `==`, equal values can differ inside.
    if (const Type& type = program_.types[type_];
        program_.instances.contains({Derivable::Equal, type.kind, type.identity}))
      return order_by([&](VariableId value) { return primitive(Primitive::Hash, word_type, {get(value), word(0)}); });
    if (is_function() || !program_.types.has_variants(type_) || variants_.empty()) return finish("order", word(0));
    if (variants_.size() == 1) return finish("order", order_fields(other, 0));
    const NodeId by_rank = primitive(Primitive::Subtract, word_type, {rank_of(subject_), rank_of(other)});
    if (program_.types.is_enumeration(type_)) return finish("order", by_rank);
    const Label differ = label();
    const NodeId body = for_each_variant(word_type, [&](uint32_t variant) {
      return switch_on(get(other), word_type,
                       NodeList{when(variant, order_fields(other, variant)), jump(differ, word_type)});
    });
    return finish("order", join(body, word_type, NodeList{handler(differ, {}, by_rank)}));
  }

  Function view() {
    const Type& type = program_.types[type_];
    if (is_sized(type_)) {
      const NodeId plain = narrow(widen(get(subject_)), is_floating(type_) ? float_type : int_type);
      return finish("view", primitive(Primitive::View, program_.result_of(Hook::RecordView), {plain}));
    }
    if (is_function()) return finish("view", call(Hook::FunctionView, {integer(std::ssize(type.arguments) - 1)}));
    if (wraps_reflected(program_, type_))
      return finish("view", primitive(Primitive::View, program_.result_of(Hook::RecordView), {read(subject_, 0, 0)}));
    if (holds_script_value())
      return finish("view", call(Hook::ViewExternal, {read(subject_, 0, 0), string(program_.types.show(type_))}));
    if (type.kind != TypeKind::Tuple &&
        (type.kind != TypeKind::Data || program_.types.definition(type_).variants.empty()))
      return finish("view", call(Hook::ExternalView, {string(program_.types.show(type_))}));
    TypeId list_type = program_.types.intern(TypeKind::Data, {reflected_type(program_)}, list_definition.index);
    return finish(
        "view", for_each_variant(program_.result_of(Hook::RecordView), [&](uint32_t variant) {
          NodeList fields;
          for (uint32_t index = 0; index < variants_[variant].fields.size(); ++index) {
            fields.push_back(primitive(Primitive::Reflect, reflected_type(program_), {read(subject_, variant, index)}));
          }
          if (type.kind == TypeKind::Tuple) return call(Hook::TupleView, {list(list_type, fields)});
          return noting_origin(variant,
                               call(Hook::RecordView, {string(variants_[variant].name), list(list_type, fields)}));
        }));
  }

  Function reflect() {
    const TypeId reflected = reflected_type(program_);
    if (type_ == reflected) return finish("reflect", get(subject_));
    if (wraps_reflected(program_, type_)) return finish("reflect", read(subject_, 0, 0));
    if (is_term_type(program_, type_)) return finish("reflect", call(Hook::ReflectTerm, {get(subject_)}));
    const NodeId boxed = construct(reflected, 0, {primitive(Primitive::Box, box_type(program_), {get(subject_)})});
    const std::optional<uint32_t> adapter = adapter_of(program_.types, type_);
    if (!adapter) return finish("reflect", boxed);
    return finish("reflect",
                  switch_on(get(subject_), reflected, NodeList{when(*adapter, read(subject_, *adapter, 0)), boxed}));
  }

  // A type that is only cast to has a box too, which is never made.
  Function view_box() {
    const TypeId view = program_.result_of(Hook::RecordView);
    const bool is_made = program_.boxed_types.contains(type_);
    return finish("view_box", is_made ? primitive(Primitive::View, view, {get(subject_)}) : unreachable(view));
  }

 private:
  bool is_function() const { return program_.types[type_].kind == TypeKind::Function; }

  bool holds_script_value() const {
    return program_.scripts && program_.types[type_].kind == TypeKind::Data &&
           program_.types.definition(type_).variants.empty() && !variants_.empty() &&
           variants_[0].fields == TypeList{program_.result_of(Hook::Adopt)};
  }

  // See xo/internal/boundary/origin. Only the official JavaScript target shows labels.
  NodeId noting_origin(uint32_t variant, NodeId view) {
    if (!program_.scripts && !program_.follows_javascript) return view;
    const Definition& definition = program_.types.definition(type_);
    program_.viewed_modules.insert(definition.module);
    NodeList labels;
    for (const std::string& label : definition.variants[variant].labels) {
      if (program_.follows_javascript) labels.push_back(string(label));
    }
    const TypeId strings = program_.types.intern(TypeKind::Data, {string_type}, list_definition.index);
    const NodeId note = call(Hook::NoteRecord, {string(definition.module), list(strings, labels)});
    return sequence(
        {program_.follows_javascript ? note : branch(primitive(Primitive::HasFfi, bool_type, {}), note, nil())}, view);
  }

  Function finish(std::string_view operation, NodeId body) {
    function.info.name = concat(operation, '<', program_.types.show(type_), '>');
    // Erlang's code may open any type that it is given, and opens few.
    function.info.favours_size = operation.starts_with("view") && program_.runtime->has_module_of(Hook::ToTerm);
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

  using FieldReader = std::function<NodeId(uint32_t index)>;

  NodeId equal_fields(uint32_t variant, const FieldReader& left, const FieldReader& right, Label differ) {
    NodeList steps;
    NodeId last;
    for (uint32_t index : visiting_order(variant)) {
      if (last) steps.push_back(require(last, differ));
      last = primitive(Primitive::Equal, bool_type, {left(index), right(index)});
    }
    return sequence(std::move(steps), last ? last : boolean(true));
  }

  // By their bits, as on Erlang, except that all NaNs are one value: engines and optimisers give them different bits.
  NodeId equal_floats(VariableId other) {
    const auto bits = [&](VariableId value) {
      return primitive(Primitive::FloatToBits, word_type, {widen(get(value))});
    };
    const auto is_number = [&](VariableId value) {
      return primitive(Primitive::FloatLessEqual, bool_type, {widen(get(value)), widen(get(value))});
    };
    const NodeId are_nan =
        branch(is_number(other), boolean(false), primitive(Primitive::Not, bool_type, {is_number(subject_)}));
    return branch(primitive(Primitive::Identical, bool_type, {bits(subject_), bits(other)}), boolean(true), are_nan);
  }

  // One function of the source can be several variants: each mention of `int.add` is one, to blame its own line.
  NodeId equal_closures(VariableId other) {
    std::map<std::pair<int64_t, std::vector<TypeId>>, size_t> known;
    std::vector<std::vector<uint32_t>> groups;
    std::vector<size_t> group_of;
    for (const Variant& closure : variants_) {
      size_t group = groups.size();
      if (closure.identity != 0)
        group =
            known.try_emplace({closure.identity, {closure.fields.begin(), closure.fields.end()}}, group).first->second;
      if (group == groups.size()) groups.emplace_back();
      groups[group].push_back(group_of.size());
      group_of.push_back(group);
    }
    const Label differ = label();
    NodeList handlers;
    std::vector<Label> labels;
    for (const std::vector<uint32_t>& group : groups)
      handlers.push_back(compare_captures(labels.emplace_back(label()), group, other, differ));
    handlers.push_back(handler(differ, {}, boolean(false)));
    const NodeId body = for_each_variant(
        bool_type, [&](uint32_t variant) { return jump_with_fields(labels[group_of[variant]], subject_, variant); });
    return join(body, bool_type, handlers);
  }

  NodeId jump_with_fields(Label target, VariableId record, uint32_t variant) {
    NodeList fields;
    for (uint32_t index = 0; index < variants_[variant].fields.size(); ++index)
      fields.push_back(read(record, variant, index));
    return jump(target, bool_type, std::move(fields));
  }

  // A handler that takes the captures of one of the group's closures.
  NodeId compare_captures(Label name, std::span<const uint32_t> group, VariableId other, Label differ) {
    std::vector<VariableId> left;
    std::vector<VariableId> right;
    for (const TypeId type : variants_[group[0]].fields) {
      left.push_back(variable(type));
      right.push_back(variable(type));
    }
    const Label same = label();
    NodeList outcomes;
    for (const uint32_t variant : group) outcomes.push_back(when(variant, jump_with_fields(same, other, variant)));
    outcomes.push_back(jump(differ, bool_type));
    const NodeId choice =
        variants_.size() == 1 ? jump_with_fields(same, other, 0) : switch_on(get(other), bool_type, outcomes);
    const NodeId compared = equal_fields(
        group[0], [&](uint32_t index) { return get(left[index]); }, [&](uint32_t index) { return get(right[index]); },
        differ);
    return handler(name, left, join(choice, bool_type, NodeList{handler(same, right, compared)}));
  }

  // To Erlang a variant is an atom or a tuple. Atoms come first, tuples go by size, and then both go by name.
  NodeId rank_of(VariableId value) {
    auto sorted = std::ranges::to<std::vector>(std::views::iota(0U, static_cast<uint32_t>(variants_.size())));
    std::ranges::stable_sort(sorted, {}, [&](uint32_t variant) {
      return std::pair(variants_[variant].fields.size(), std::string_view(variants_[variant].name));
    });
    NodeList outcomes;
    for (size_t rank = 0; rank + 1 < sorted.size(); ++rank)
      outcomes.push_back(when(sorted[rank], word(static_cast<int64_t>(rank))));
    outcomes.push_back(word(std::ssize(sorted) - 1));
    return switch_on(get(value), word_type, outcomes);
  }

  NodeId order_fields(VariableId other, uint32_t variant) {
    const Label decided = label();
    NodeList steps;
    NodeId last;
    for (uint32_t index = 0; index < variants_[variant].fields.size(); ++index) {
      if (last) {
        const VariableId order = bind(steps, last);
        steps.push_back(
            switch_on(get(order), nil_type, NodeList{when(0, nil()), jump(decided, nil_type, {get(order)})}));
      }
      last = primitive(Primitive::Order, word_type, {read(subject_, variant, index), read(other, variant, index)});
    }
    const VariableId result = variable(word_type);
    return join(sequence(std::move(steps), last ? last : word(0)), word_type,
                NodeList{handler(decided, {&result, 1}, get(result))});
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
    case Derivable::Order: return deriver.order();
    case Derivable::View: return deriver.view();
    case Derivable::Reflect: return deriver.reflect();
    case Derivable::ViewBox: return deriver.view_box();
    case Derivable::Restore: return derive_restore(program, symbols, type);
    case Derivable::Recover: return derive_recover(program, symbols, type);
    default: return derive_dispatch(program, symbols, operation, type);
  }
}

}  // namespace xo::core
