// Resolves the types and functions of an interface or a world, and applies the component model's rules for them.
#include <algorithm>

#include "wit/resolver.hpp"

namespace xo::wit {
namespace {

// Whoever converts values walks a type with all that it names written out.
constexpr uint64_t type_parts_limit = 100'000;
constexpr size_t flags_limit = 32;

void add_references(const syntax::Type& type, const std::map<std::string_view, uint32_t>& defined,
                    std::vector<uint32_t>& into) {
  if (const auto found = defined.find(type.name); found != defined.end()) into.push_back(found->second);
  for (const syntax::Type& argument : type.arguments) add_references(argument, defined, into);
}

std::vector<uint32_t> definition_order(const std::vector<syntax::Definition>& definitions) {
  std::map<std::string_view, uint32_t> defined;
  std::vector<const syntax::Name*> names;
  for (const syntax::Definition& definition : definitions) {
    defined.emplace(definition.name.text, names.size());
    names.push_back(&definition.name);
  }
  Graph graph;
  for (const syntax::Definition& definition : definitions) {
    graph.emplace_back();
    for (const syntax::Member& member : definition.members) add_references(member.type, defined, graph.back());
    std::ranges::reverse(graph.back());
  }
  return in_order(graph, names, Code::InfiniteType);
}

bool can_be_key(Kind kind) {
  return kind <= Kind::U64 || kind == Kind::Char || kind == Kind::String;
}

}  // namespace

TypeId Resolver::add_type(Type type) {
  Measure measure{.borrows = type.kind == Kind::Borrow};
  for (const Member& member : type.members) {
    const Measure inner = member.type ? measures_[member.type] : Measure{.depth = 0};
    measure.depth = std::max(measure.depth, inner.depth + 1);
    measure.parts += inner.parts * std::max(type.length, 1U);
    measure.borrows |= inner.borrows;
  }
  if (measure.depth > syntax::type_depth_limit)
    fail(Code::NestingTooDeep, type.location,
         concat("this type is more than ", syntax::type_depth_limit, " levels deep"));
  if (measure.parts > type_parts_limit)
    fail(Code::TypeTooLarge, type.location, concat("this type has more than ", type_parts_limit, " parts"));
  measures_.add(measure);
  return model_.types.add(std::move(type));
}

void Resolver::add_named(Type type, Scope& scope) {
  type.interface = scope.interface;
  type.world = scope.world;
  const TypeId id = add_type(std::move(type));
  scope.named[model_[id].name] = id;
  scope.types.push_back(id);
}

TypeId Resolver::look_up(const syntax::Type& written, const Scope& scope) {
  const auto found = scope.named.find(written.name);
  if (found == scope.named.end()) {
    fail_unknown(Code::UnknownType, {written.name, written.location},
                 concat("there is no type `", written.name, "` here"), scope.named);
  }
  return found->second;
}

void Resolver::refuse_borrow(TypeId type, Location location, std::string_view where) const {
  if (type && measures_[type].borrows) fail(Code::TypeMismatch, location, concat(where, " cannot hold a `borrow`"));
}

TypeId Resolver::resolve_type(const syntax::Type& written, const Scope& scope) {
  if (!written.kind) return {};
  const auto is_resource = [&](TypeId type) { return model_[model_.unaliased(type)].kind == Kind::Resource; };
  Type type{.kind = *written.kind, .length = written.length, .location = written.location};
  if (type.kind == Kind::Alias) {
    const TypeId named = look_up(written, scope);
    if (!is_resource(named)) return named;
    type.kind = Kind::Own;
    type.members.push_back({.type = named});
  } else if (type.kind == Kind::Own || type.kind == Kind::Borrow) {
    const syntax::Type& argument = written.arguments[0];
    if (argument.kind != Kind::Alias || !is_resource(look_up(argument, scope)))
      fail(Code::TypeMismatch, argument.location, "this is not a resource");
    type.members.push_back({.type = look_up(argument, scope)});
  } else {
    for (const syntax::Type& argument : written.arguments)
      type.members.push_back({.type = resolve_type(argument, scope)});
  }
  if (type.kind == Kind::Future || type.kind == Kind::Stream)
    refuse_borrow(type.members[0].type, type.location, concat("a ", keyword_of(type.kind)));
  if (type.kind == Kind::Map && !can_be_key(model_[model_.unaliased(type.members[0].type)].kind))
    fail(Code::TypeMismatch, written.arguments[0].location,
         "a key must be an integer, a `bool`, a `char` or a `string`");
  return add_type(std::move(type));
}

std::vector<Member> Resolver::resolve_members(const std::vector<syntax::Member>& written, const Scope& scope,
                                              UniqueNames names) {
  std::vector<Member> members;
  for (const auto& [name, type, docs] : written) {
    names.add(name.text, name.location);
    members.push_back({name.text, resolve_type(type, scope), docs, name.location});
  }
  return members;
}

Function Resolver::resolve_function(const syntax::Function& written, const Scope& scope, TypeId resource) {
  const Location location = written.name.location;
  const auto handle = [&](Kind kind) {
    return add_type({.kind = kind, .members = {{.type = resource}}, .location = location});
  };
  UniqueNames names;
  if (written.role == Role::Method) names.add("self", location);
  Function function{.name = written.name.text,
                    .role = written.role,
                    .resource = resource,
                    .parameters = resolve_members(written.parameters, scope, std::move(names)),
                    .result = resolve_type(written.result, scope),
                    .is_async = written.is_async,
                    .docs = written.docs,
                    .location = location};
  refuse_borrow(function.result, written.result.location, "a result");
  if (written.role == Role::Method)
    function.parameters.insert(function.parameters.begin(), {"self", handle(Kind::Borrow), "", location});
  if (written.role != Role::Constructor) return function;
  if (!function.result) {
    function.result = handle(Kind::Own);
  } else if (written.result.kind != Kind::Result || written.result.arguments[0].name != model_[resource].name) {
    fail(Code::TypeMismatch, written.result.location,
         concat("a constructor that names its result must give `result<", model_[resource].name, ", ...>`"));
  }
  return function;
}

void Resolver::resolve_use(const Place& place, const syntax::Use& use, Scope& scope) {
  const InterfaceId from = items_[find(place, use.path, false)].interface_id;
  if (scope.interface) needs_[scope.interface].push_back(from);
  for (const auto& [name, here] : use.names) {
    const auto found = types_of_[from].find(name.text);
    if (found == types_of_[from].end()) {
      fail_unknown(Code::UnknownType, name, concat('`', model_.full_name(from), "` has no type `", name.text, '`'),
                   types_of_[from]);
    }
    add_named({.kind = Kind::Alias, .members = {{.type = found->second}}, .name = here.text, .location = here.location},
              scope);
  }
}

void Resolver::define(const syntax::Definition& definition, Scope& scope) {
  const auto& [kind, name, members, functions, docs] = definition;
  Type type{.kind = kind, .name = name.text, .docs = docs, .location = name.location};
  if (kind == Kind::Flags && members.size() > flags_limit)
    fail(Code::TypeTooLarge, members[flags_limit].name.location,
         concat("a type may have at most ", flags_limit, " flags"));
  // Another name for a resource is no handle.
  if (kind == Kind::Alias && members[0].type.kind == Kind::Alias) {
    type.members.push_back({.type = look_up(members[0].type, scope)});
  } else {
    type.members = resolve_members(members, scope, {});
  }
  add_named(std::move(type), scope);
}

void Resolver::resolve_body(const Place& place, const syntax::Body& body, Scope& scope) {
  UniqueNames names;
  for (const syntax::Use& use : body.uses) {
    for (const syntax::Rename& name : use.names) names.add(name.to.text, name.to.location);
    resolve_use(place, use, scope);
  }
  for (const syntax::Definition& definition : body.definitions)
    names.add(definition.name.text, definition.name.location);
  for (const uint32_t index : definition_order(body.definitions)) define(body.definitions[index], scope);

  const auto add = [&](const syntax::Function& function, TypeId resource) {
    names.add(model_, scope.functions.emplace_back(resolve_function(function, scope, resource)));
  };
  for (const syntax::Definition& definition : body.definitions) {
    for (const syntax::Function& function : definition.functions) add(function, scope.named[definition.name.text]);
  }
  for (const syntax::Function& function : body.functions) add(function, {});
}

InterfaceId Resolver::resolve_interface(const Place& place, const syntax::Interface& written, bool has_name) {
  Scope scope{.interface = needs_.add({})};
  resolve_body(place, written.body, scope);
  types_of_.add(std::move(scope.named));
  return model_.interfaces.add({.name = has_name ? written.name.text : "",
                                .package = place.package,
                                .types = std::move(scope.types),
                                .functions = std::move(scope.functions),
                                .docs = written.docs,
                                .location = written.name.location});
}

}  // namespace xo::wit
