#include "core/derive/restore.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.hpp"
#include "core/builder.hpp"
#include "core/derive/boxes.hpp"

namespace xo::core {
namespace {

// The types that the runtime builds. Each is known by its function's result.
constexpr std::array builders{Hook::ToInt,        Hook::ToFloat,     Hook::ToBool, Hook::ToString,
                              Hook::ToBitArray,   Hook::ToCodepoint, Hook::ToList, Hook::ToDict,
                              Hook::ToStringTree, Hook::ToBytesTree, Hook::ToName, Hook::ToJson};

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
    function.info.favours_size = verb == "restore";
    function.info.is_cast = verb == "restore";
    function.result = type_;
    function.body = body;
    return std::move(function);
  }

  // Nothing looks at a Nil.
  bool has_one_form() {
    return is_term_type(program_, type_) || type_ == nil_type || type_ == reflected_ ||
           wraps_reflected(program_, type_);
  }

  NodeId only_form() {
    if (type_ == nil_type) return nil();
    if (is_term_type(program_, type_)) return call(Hook::ToTerm, {get(value_)});
    return type_ == reflected_ ? get(value_) : construct(type_, 0, {get(value_)});
  }

  NodeId choose_by_box() {
    NodeList steps;
    const VariableId box = bind(steps, field(get(value_), 0, 0, box_type(program_)));
    const NodeList outcomes{when(type_id(program_, type_), primitive(Primitive::Unbox, type_, {get(box)})),
                            types_[type_].kind == TypeKind::Function ? adapter() : rebuild()};
    return sequence(std::move(steps), switch_on(get(box), type_, outcomes));
  }

  NodeId adapter() {
    NodeList steps;
    const VariableId blame = bind(steps, call(Hook::Blame, {get(site_)}));
    const auto site = [&] { return call(Hook::Blamed, {get(blame)}); };
    const TypeList signature = types_[type_].arguments;
    std::vector<VariableId> parameters;
    NodeList arguments;
    for (const TypeId type : signature.first(signature.size() - 1))
      arguments.push_back(primitive(Primitive::Reflect, reflected_, {get(parameters.emplace_back(variable(type)))}));
    const TypeId tuple = types_.intern(TypeKind::Tuple, std::vector(arguments.size(), reflected_));
    const NodeId result =
        primitive(Primitive::CallBoxed, reflected_, {get(value_), site(), construct(tuple, 0, std::move(arguments))});
    const NodeId code = handler(label(), parameters, primitive(Primitive::Restore, signature.back(), {result, site()}));
    return sequence(
        std::move(steps),
        add({.op = Op::Lambda, .type = type_, .value = adapter_identity, .children = {code, get(value_), get(blame)}}));
  }

  NodeId rebuild() {
    const Type& type = types_[type_];
    program_.runtime->load_module_of(Hook::Cast);
    for (const Hook hook : builders) {
      if (!program_.runtime->has_module_of(hook)) continue;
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

  // A type of one variant takes any record or tuple of its size, and anything at all if it has no fields. Where the
  // fields are all Nil, as in `Ok(Nil)`, the name alone will do.
  NodeId fits(uint32_t variant) {
    const std::vector<Variant>& variants = types_.variants(type_);
    const TypeList fields = variants[variant].fields;
    if (variants.size() == 1)
      return fields.empty() ? boolean(true)
                            : call(Hook::HasFields, {get(value_), integer(std::ssize(fields)),
                                                     boolean(types_[type_].kind == TypeKind::Data)});
    const auto is_variant = [&](int64_t count) {
      return call(Hook::IsVariant, {get(value_), string(variants[variant].name), integer(count)});
    };
    const bool is_only_name =
        !fields.empty() && std::ranges::all_of(fields, [](TypeId type) { return type == nil_type; });
    return is_only_name ? branch(is_variant(0), boolean(true), is_variant(std::ssize(fields)))
                        : is_variant(std::ssize(fields));
  }

  NodeId build(uint32_t variant) {
    const TypeList types = types_.variants(type_)[variant].fields;
    NodeList fields;
    for (const TypeId type : types) {
      const auto from_end = static_cast<int64_t>(types.size() - fields.size());
      fields.push_back(type == nil_type ? nil() : restore(call(Hook::FieldAt, {get(value_), integer(from_end)}), type));
    }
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
