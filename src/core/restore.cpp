#include "core/restore.hpp"

#include <array>
#include <utility>

#include "base/text.hpp"
#include "core/builder.hpp"

namespace xo::core {
namespace {

// The types that the runtime builds. Each is known by its function's result.
constexpr std::array builders{Hook::ToInt,       Hook::ToFloat, Hook::ToBool, Hook::ToString,    Hook::ToBitArray,
                              Hook::ToCodepoint, Hook::ToList,  Hook::ToDict, Hook::ToStringTree};

// Each turns any function of its index's arity into one of another type.
constexpr std::array adapters{Hook::Adapt0, Hook::Adapt1, Hook::Adapt2, Hook::Adapt3};

bool is_external(const Types& types, TypeId type) {
  return types[type].kind == TypeKind::Data && types.definition(type).variants.empty();
}

FunctionId adapter_for(const Program& program, TypeId type) {
  if (program.types[type].kind != TypeKind::Function) return {};
  const size_t arity = program.types[type].arguments.size() - 1;
  return arity < adapters.size() ? program.hooks[adapters[arity]] : FunctionId();
}

class Restorer : Builder {
 public:
  Restorer(Program& program, Symbols& symbols, TypeId type)
      : Builder(program, symbols),
        program_(program),
        types_(program.types),
        type_(type),
        reflected_(program.result_of(Hook::Reflect)),
        value_(parameter(reflected_)),
        site_(parameter(int_type)) {}

  Function run() {
    function.info.name = concat("restore<", types_.show(type_), '>');
    function.result = type_;
    function.body = body();
    return std::move(function);
  }

 private:
  NodeId restore(NodeId value, TypeId type) { return primitive(Primitive::Restore, type, {value, get(site_)}); }

  NodeId body() {
    // A type that nothing fixes is Nil, and then nothing looks at the value.
    if (type_ == nil_type) return nil();
    return type_ == reflected_ ? get(value_) : recover();
  }

  NodeId recover() {
    const TypeId closure_type = reflection_closure(program_);
    NodeList steps;
    const VariableId closure = bind(steps, field(get(value_), 0, 0, closure_type));
    const FunctionId adapter = adapter_for(program_, type_);
    NodeList outcomes;
    const std::vector<Variant>& closures = types_.variants(closure_type);
    for (uint32_t variant = 0; variant < closures.size(); ++variant) {
      if (closures[variant].fields.size() != 1) continue;
      const TypeId held = closures[variant].fields[0];
      const auto read = [&] { return field(get(closure), variant, 0, held); };
      if (held == type_) {
        outcomes.push_back(when(variant, read()));
      } else if (adapter && types_[held].constructor() == types_[type_].constructor()) {
        outcomes.push_back(when(variant, call(adapter, type_, {read(), get(site_)})));
      } else if (held == reflected_) {
        outcomes.push_back(when(variant, restore(read(), type_)));
      } else if (wraps_reflected(program_, held)) {
        outcomes.push_back(when(variant, restore(field(read(), 0, 0, reflected_), type_)));
      }
    }
    outcomes.push_back(rebuild());
    return sequence(std::move(steps), outcomes.size() == 1 ? outcomes[0] : switch_on(get(closure), type_, outcomes));
  }

  NodeId rebuild() {
    const Type& type = types_[type_];
    for (const Hook hook : builders) {
      const Type& built = types_[program_.result_of(hook)];
      if (built.kind == type.kind && built.identity == type.identity)
        return call(hook, {get(value_), get(site_)}, type_);
    }
    if (wraps_reflected(program_, type_)) return construct(type_, 0, {get(value_)});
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
  return Restorer(program, symbols, type).run();
}

TypeId reflection_closure(Program& program) {
  return program.types.variants(program.result_of(Hook::Reflect))[0].fields[0];
}

bool open_to_casts(Program& program, TypeId type) {
  if (!is_external(program.types, type) || !program.types.variants(type).empty()) return false;
  program.types.variants(type).push_back({program.types.definition(type).name, {program.result_of(Hook::Reflect)}});
  return true;
}

bool wraps_reflected(Program& program, TypeId type) {
  if (program.types[type].kind != TypeKind::Data) return false;
  const std::vector<Variant>& variants = program.types.variants(type);
  return variants.size() == 1 && variants[0].fields == TypeList{program.result_of(Hook::Reflect)};
}

}  // namespace xo::core
