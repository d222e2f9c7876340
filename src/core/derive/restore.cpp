#include "core/derive/restore.hpp"

#include <array>
#include <utility>

#include "base/text.hpp"
#include "core/builder.hpp"
#include "core/derive/boxes.hpp"

namespace xo::core {
namespace {

// The types that the runtime builds. Each is known by its function's result.
constexpr std::array builders{Hook::ToInt,       Hook::ToFloat, Hook::ToBool, Hook::ToString,    Hook::ToBitArray,
                              Hook::ToCodepoint, Hook::ToList,  Hook::ToDict, Hook::ToStringTree};

// Each turns any function of its index's arity into one of another type.
constexpr std::array adapters{Hook::Adapt0, Hook::Adapt1, Hook::Adapt2, Hook::Adapt3};

class Restorer : Builder {
 public:
  Restorer(Program& program, Symbols& symbols, TypeId type)
      : Builder(program, symbols),
        program_(program),
        types_(program.types),
        type_(type),
        reflected_(reflected_type(program)),
        value_(parameter(reflected_)),
        site_(parameter(word_type)) {}

  Function any() { return finish("restore", has_one_form() ? only_form() : choose_by_box()); }

  Function exact() {
    if (has_one_form()) return finish("recover", only_form());
    if (program_.has_casts) return finish("recover", restore(get(value_), type_));
    return finish("recover", primitive(Primitive::Unbox, type_, {field(get(value_), 0, 0, box_type(program_))}));
  }

 private:
  NodeId restore(NodeId value, TypeId type) { return primitive(Primitive::Restore, type, {value, get(site_)}); }

  Function finish(std::string_view verb, NodeId body) {
    function.info.name = concat(verb, '<', types_.show(type_), '>');
    function.result = type_;
    function.body = body;
    return std::move(function);
  }

  // A type that nothing fixes is Nil, and then nothing looks at the value.
  bool has_one_form() { return type_ == nil_type || type_ == reflected_ || wraps_reflected(program_, type_); }

  NodeId only_form() {
    if (type_ == nil_type) return nil();
    return type_ == reflected_ ? get(value_) : construct(type_, 0, {get(value_)});
  }

  NodeId choose_by_box() {
    NodeList steps;
    const VariableId box = bind(steps, field(get(value_), 0, 0, box_type(program_)));
    const auto content = [&](TypeId held) { return primitive(Primitive::Unbox, held, {get(box)}); };
    NodeList outcomes{when(type_id(program_, type_), content(type_))};
    const size_t arity = types_[type_].arguments.size() - 1;
    if (types_[type_].kind == TypeKind::Function && arity < adapters.size()) {
      for (const TypeId other : boxed_like(program_, type_)) {
        if (other == type_) continue;
        outcomes.push_back(when(type_id(program_, other), call(adapters[arity], {content(other), get(site_)}, type_)));
      }
    }
    outcomes.push_back(rebuild());
    return sequence(std::move(steps), switch_on(get(box), type_, outcomes));
  }

  NodeId rebuild() {
    const Type& type = types_[type_];
    for (const Hook hook : builders) {
      const Type& built = types_[program_.result_of(hook)];
      if (built.kind == type.kind && built.identity == type.identity)
        return call(hook, {get(value_), get(site_)}, type_);
    }
    NodeId refusal = call(Hook::RefuseCast, {get(value_), get(site_), string(types_.show(type_))});
    NodeList steps;
    Label done = label();
    if (type.kind == TypeKind::Tuple || (type.kind == TypeKind::Data && !is_external(types_, type_))) {
      for (uint32_t variant = 0; variant < types_.variants(type_).size(); ++variant)
        steps.push_back(branch(fits(variant), jump(done, nil_type, {build(variant)}), nil()));
    }
    steps.push_back(refusal);
    const VariableId result = variable(type_);
    return join(sequence(std::move(steps), unreachable(type_)), type_,
                NodeList{handler(done, {&result, 1}, get(result))});
  }

  // A type of one variant takes any record or tuple of its size.
  NodeId fits(uint32_t variant) {
    const std::vector<Variant>& variants = types_.variants(type_);
    NodeId count = integer(std::ssize(variants[variant].fields));
    if (variants.size() == 1) return call(Hook::HasFields, {get(value_), count});
    return call(Hook::IsVariant, {get(value_), string(variants[variant].name), count});
  }

  NodeId build(uint32_t variant) {
    NodeList fields;
    for (const TypeId type : types_.variants(type_)[variant].fields)
      fields.push_back(restore(call(Hook::FieldAt, {get(value_), integer(std::ssize(fields))}), type));
    return construct(type_, variant, std::move(fields));
  }

  Program& program_;
  Types& types_;
  TypeId type_;
  TypeId reflected_;
  VariableId value_;
  VariableId site_;
};

}  // namespace

Function derive_restore(Program& program, Symbols& symbols, TypeId type) {
  return Restorer(program, symbols, type).any();
}

Function derive_recover(Program& program, Symbols& symbols, TypeId type) {
  return Restorer(program, symbols, type).exact();
}

}  // namespace xo::core
