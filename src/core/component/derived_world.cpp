#include "core/component/derived_world.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.hpp"
#include "core/component/names.hpp"
#include "project/paths.hpp"

namespace xo::core {
namespace {

using wit::Kind;

// Validators allow 100, and a Dict or a variant with several fields takes two.
constexpr size_t deepest_type = 48;
// Tuples that share their parts can double with each level.
constexpr size_t most_types = 100'000;

// In the order of `number_formats`.
constexpr std::array number_kinds{Kind::S64, Kind::F64, Kind::S8,  Kind::S16, Kind::S32, Kind::S64,
                                  Kind::U8,  Kind::U16, Kind::U32, Kind::U64, Kind::F32};

// A doc comment's lines keep the space after their slashes.
std::string without_margin(std::string_view comment) {
  std::string text;
  for (size_t index = 0; index < comment.size(); ++index) {
    if (comment[index] != ' ' || (index > 0 && comment[index - 1] != '\n')) text += comment[index];
  }
  while (text.ends_with('\n')) text.pop_back();
  return text;
}

// Hosts compare names without regard to hyphens.
std::string unique_label(std::set<std::string>& taken, const std::string& wanted) {
  std::string label = wanted;
  for (int count = 2; !taken.insert(bare_name(label)).second; ++count) label = concat(wanted, count);
  return label;
}

}  // namespace

DerivedWorld::DerivedWorld(Context& context, Program& program, HostTypes& types)
    : context_(context), program_(program), types_(types) {
  const std::string name = to_label(project::last_part(program.entry_name));
  model().root = model().packages.add({.name_space = "xo", .name = name});
  result_.id = model().worlds.add({.name = name == "component" ? "whole" : "component", .package = model().root});
  names_[{}] = {bare_name(result_.world().name), bare_name(name)};
}

wit::InterfaceId DerivedWorld::add_interface(wit::Side side, wit::PackageId package, std::string name) {
  const wit::InterfaceId id = model().interfaces.add({.name = std::move(name), .package = package});
  wit::World& world = model().worlds[result_.id];
  (side == wit::Side::Import ? world.imports : world.exports).push_back({.interface = id});
  return id;
}

bool DerivedWorld::add_exports(const std::vector<Export>& exports) {
  if (exports.empty()) return true;
  current_ = exported_ = add_interface(wit::Side::Export, model().root, model()[model().root].name);
  // A type gives way to a function of its name.
  std::vector<std::string> names;
  names.reserve(exports.size());
  for (const Export& exported : exports) names.push_back(unique_name(to_label(exported.name)));
  for (size_t index = 0; index < exports.size(); ++index) {
    std::optional<wit::Function> function = derive(program_.functions[exports[index].function], names[index]);
    if (!function) continue;
    function->docs = without_margin(exports[index].documentation);
    model().interfaces[exported_].functions.push_back(*std::move(function));
  }
  return model()[exported_].functions.size() == exports.size();
}

// `namespace:package/interface@version` is taken as it is. Any other module is an interface of the library's package.
wit::InterfaceId DerivedWorld::imported_interface(const std::string& module) {
  wit::InterfaceId& known = imported_[module];
  if (known) return known;
  const size_t colon = module.find(':');
  const size_t slash = module.find('/', colon);
  if (slash == std::string::npos)
    return known = add_interface(wit::Side::Import, model().root, unique_label(names_[{}], to_label(module)));
  const size_t at = std::min(module.find('@', slash), module.size());
  wit::Package package{.name_space = module.substr(0, colon),
                       .name = module.substr(colon + 1, slash - colon - 1),
                       .version = module.substr(std::min(at + 1, module.size()))};
  std::string name = module.substr(slash + 1, at - slash - 1);
  const bool has_version = at == module.size() || wit::is_version(package.version);
  if (!wit::is_label(package.name_space) || !wit::is_label(package.name) || !wit::is_label(name) || !has_version)
    return {};
  return known = add_interface(wit::Side::Import, model().packages.add(std::move(package)), std::move(name));
}

std::optional<wit::Declared> DerivedWorld::add_import(const Function& import) {
  const Import& named = *import.info.import;
  current_ = imported_interface(named.module);
  if (!current_ || named.name.starts_with('[')) {
    context_.diagnostics
        .report(Code::NotInWit, import.info.location,
                current_ ? concat("only the WIT of `", named.module, "` can say what `", named.name, "` is")
                         : concat('`', named.module, "` is not the name of an interface"))
        .hint = current_ ? "give it with `--wit`" : "write it as `namespace:package/interface@1.2.3`, or as one word";
    return std::nullopt;
  }
  const std::string name = wit::is_label(named.name) ? named.name : to_label(named.name);
  // Another declaration, or another instance of a generic one, must fit the first.
  if (auto known = wit::Imports(result_).function(wit::name_in(result_, current_), name)) return known;
  std::optional<wit::Function> function = derive(import, unique_name(name));
  if (!function) return std::nullopt;
  model().interfaces[current_].functions.push_back(*function);
  return wit::Declared{current_, *std::move(function)};
}

std::optional<wit::Function> DerivedWorld::derive(const Function& function, std::string name) {
  wit::Function derived{.name = std::move(name)};
  std::set<std::string> taken;
  borrows_ = true;
  for (const VariableId parameter : function.parameters) {
    const Variable& variable = function.variables[parameter];
    const std::string label = variable.name ? to_label(context_.symbols[variable.name]) : "argument";
    derived.parameters.push_back({unique_label(taken, label), derive(variable.type)});
  }
  borrows_ = false;
  derived.result = unless_nil(function.result);
  const std::optional<Obstacle> obstacle = std::exchange(obstacle_, std::nullopt);
  if (!obstacle) return derived;
  report(*obstacle, function);
  return std::nullopt;
}

wit::TypeId DerivedWorld::refuse(TypeId type, std::string reason) {
  obstacle_ = {type, std::move(reason)};
  return {};
}

void DerivedWorld::report(const Obstacle& obstacle, const Function& function) {
  Diagnostic& error = context_.diagnostics.report(
      Code::NotInWit, function.info.location, concat("WIT cannot express `", program_.types.show(obstacle.type), '`'));
  error.notes.push_back(obstacle.reason);
  if (current_ != exported_) {
    error.hint = "pass it in another form, such as a String or a list";
  } else if (program_.types[obstacle.type].kind == TypeKind::Data) {
    error.hint = concat("make `", program_.types.definition(obstacle.type).name,
                        "` opaque, or wrap it in an opaque type: the host then holds it as a resource");
  } else {
    error.hint = "wrap it in an opaque type, which the host holds as a resource";
  }
}

std::string DerivedWorld::unique_name(const std::string& wanted) {
  return unique_label(names_[current_], wanted);
}

std::string DerivedWorld::documentation(TypeId type, std::string_view variant) const {
  const Definition& definition = program_.types.definition(type);
  const auto found =
      program_.documentation.find(concat(definition.module, '.', definition.name, variant.empty() ? "" : ".", variant));
  return found == program_.documentation.end() || definition.is_built_in ? "" : without_margin(found->second);
}

// With its arguments, as in `pair-int-string`.
std::string DerivedWorld::name_of(TypeId type) {
  const std::string label = to_label(program_.types.show(type));
  return unique_name(names_[current_].contains(bare_name(label)) ? label + "-type" : label);
}

wit::TypeId DerivedWorld::define(wit::Type type) {
  type.interface = current_;
  return model().interfaces[current_].types.emplace_back(model().types.add(std::move(type)));
}

wit::TypeId DerivedWorld::derive(TypeId type) {
  if (obstacle_) return {};
  if (const auto cycle = std::ranges::find(enclosing_, type); cycle != enclosing_.end()) {
    const auto is_custom = [&](TypeId each) {
      const HostType& described = types_[types_.describe(each, Style::Natural)];
      return described.form == Form::Record && !described.name.empty() && !described.is("gleam", "Result") &&
             !described.is("gleam/option", "Option");
    };
    return refuse(*std::find_if(cycle, enclosing_.end() - 1, is_custom), "It is recursive, and no type of WIT is.");
  }
  if (enclosing_.size() == deepest_type)
    return refuse(enclosing_[0], concat("Its types nest more than ", deepest_type, " deep."));
  if (model().types.size() > most_types && !enclosing_.empty()) return refuse(enclosing_[0], "It has too many parts.");
  enclosing_.push_back(type);
  const wit::TypeId derived = derive_new(type);
  enclosing_.pop_back();
  return derived;
}

wit::TypeId DerivedWorld::derive_new(TypeId type) {
  const HostType described = types_[types_.describe(type, Style::Natural)];
  const auto part = [&] { return derive(types_.source(described.parts[0])); };
  const TypeList arguments = program_.types[type].arguments;
  switch (described.form) {
    case Form::Int:
    case Form::Float:
    case Form::Sized: return model().add(number_kinds.at(type.index));
    case Form::Bool: return model().add(Kind::Bool);
    case Form::Codepoint: return model().add(Kind::Char);
    case Form::String: return model().add(Kind::String);
    case Form::BitArray: return model().add(Kind::List, {model().add(Kind::U8)});
    case Form::Numbers:
    case Form::List: return model().add(Kind::List, {part()});
    case Form::Converted: return part();
    case Form::Opaque:
    case Form::External:
      return model().add(borrows_ ? Kind::Borrow : Kind::Own, {resource_of(type, described.form == Form::External)});
    case Form::Function: return refuse(type, "A function cannot cross to or from a component.");
    case Form::Unsupported: return refuse(type, "Its fields have ever larger types.");
    default: break;
  }
  if (described.is("gleam/option", "Option")) return model().add(Kind::Option, {derive(arguments[0])});
  if (described.is("gleam", "Result"))
    return model().add(Kind::Result, {unless_nil(arguments[0]), unless_nil(arguments[1])});
  if (program_.types[type].kind == TypeKind::Tuple) {
    if (arguments.empty()) return refuse(type, "A tuple of WIT has at least one element.");
    std::vector<wit::TypeId> elements;
    for (const TypeId element : arguments) elements.push_back(derive(element));
    return model().add(Kind::Tuple, elements);
  }
  if (const auto known = named_.find({current_, type}); known != named_.end()) return known->second;
  // The same type may be in a result, which can borrow nothing.
  const bool borrowed = std::exchange(borrows_, false);
  const wit::TypeId derived = derive_custom(type);
  borrows_ = borrowed;
  if (!obstacle_) named_[{current_, type}] = derived;
  return derived;
}

wit::TypeId DerivedWorld::derive_custom(TypeId type) {
  const std::vector<Variant> variants = program_.types.variants(type);
  wit::Type made{.kind = Kind::Variant, .name = name_of(type), .docs = documentation(type)};
  if (program_.types.is_enumeration(type)) made.kind = Kind::Enum;
  if (made.kind == Kind::Variant && variants.size() == 1) {
    made.kind = Kind::Record;
    made.members = derive_fields(variants[0]);
    return define(std::move(made));
  }
  std::set<std::string> taken;
  for (const Variant& variant : variants) {
    made.members.push_back({unique_label(taken, to_label(variant.name)), derive_payload(type, variant),
                            documentation(type, variant.name)});
  }
  return define(std::move(made));
}

wit::TypeId DerivedWorld::derive_payload(TypeId type, const Variant& variant) {
  if (variant.fields.size() < 2) return variant.fields.empty() ? wit::TypeId() : unless_nil(variant.fields[0]);
  wit::Type payload{.kind = Kind::Record, .members = derive_fields(variant)};
  if (std::ranges::all_of(variant.labels, &std::string::empty)) {
    payload.kind = Kind::Tuple;
    for (wit::Member& element : payload.members) element.name.clear();
    return model().types.add(std::move(payload));
  }
  payload.name = unique_name(to_label(concat(program_.types.show(type), ' ', variant.name)));
  return define(std::move(payload));
}

std::vector<wit::Member> DerivedWorld::derive_fields(const Variant& variant) {
  std::vector<wit::Member> fields;
  std::set<std::string> taken;
  for (size_t index = 0; index < variant.fields.size(); ++index) {
    const std::string& label = variant.labels[index];
    fields.push_back(
        {unique_label(taken, label.empty() ? concat("field", index) : to_label(label)), derive(variant.fields[index])});
  }
  return fields;
}

wit::TypeId DerivedWorld::resource_of(TypeId type, bool is_external) {
  if (const auto known = named_.find({current_, type}); known != named_.end()) return known->second;
  if (!is_external && current_ != exported_)
    return refuse(type, "It is opaque, and an import cannot refer to a resource that the component itself defines.");
  wit::Type made{.kind = Kind::Resource, .name = name_of(type), .docs = documentation(type)};
  if (is_external && current_ != external_types_) {
    if (!external_types_)
      external_types_ = add_interface(wit::Side::Import, model().root, unique_label(names_[{}], "external-types"));
    const wit::InterfaceId user = std::exchange(current_, external_types_);
    made = {.kind = Kind::Alias, .members = {{.type = resource_of(type, true)}}, .name = made.name};
    current_ = user;
  }
  return named_[{current_, type}] = define(std::move(made));
}

}  // namespace xo::core
