#include "check/print/type_printer.hpp"

#include <algorithm>
#include <functional>

#include "base/text.hpp"

namespace xo::check {
namespace {

constexpr size_t depth_limit = 100;

// a, b, ..., z, a1, b1, ...
std::string generated_name(size_t index) {
  constexpr size_t letters = 26;
  const auto letter = static_cast<char>('a' + (index % letters));
  return index < letters ? concat(letter) : concat(letter, index / letters);
}

Symbol local_name(const ast::ImportedName& imported) {
  return (imported.alias ? imported.alias : imported.name).symbol;
}

}  // namespace

std::string_view last_path_part(std::string_view module_name) {
  return module_name.substr(module_name.rfind('/') + 1);
}

TypePrinter::TypePrinter(const Context& context, const project::Project& project, const Program& program,
                         ModuleId module, size_t limit)
    : context_(context), project_(project), program_(program), module_(module), limit_(limit) {}

// Whether the module declares or imports something under the name.
bool TypePrinter::is_taken(Symbol name, bool is_type) const {
  const ast::Module& syntax = project_.modules[module_].syntax;
  const auto has_name = [&](const auto& declaration) { return declaration.name.symbol == name; };
  const auto imports_name = [&](const ast::Import& import) {
    return std::ranges::any_of(import.names, [&](const ast::ImportedName& each) {
      return each.is_type == is_type && local_name(each) == name;
    });
  };
  if (std::ranges::any_of(syntax.imports, imports_name)) return true;
  if (is_type) return std::ranges::any_of(syntax.types, has_name) || std::ranges::any_of(syntax.aliases, has_name);
  return std::ranges::any_of(syntax.types,
                             [&](const ast::CustomType& type) { return std::ranges::any_of(type.variants, has_name); });
}

std::string TypePrinter::qualified_name(ModuleId home, Symbol name, bool is_type) const {
  const Symbols& symbols = context_.symbols;
  if (home ? home == module_ || home == project_.modules[module_].subject || project_.modules[home].is_entry
           : !is_taken(name, is_type))
    return std::string(symbols[name]);
  const std::string_view path = home ? symbols[project_.modules[home].name] : "gleam";
  std::string_view qualifier;
  bool short_name_is_taken = false;
  for (const ast::Import& import : project_.modules[module_].syntax.imports) {
    const std::string_view alias = import.local_name ? symbols[import.local_name.symbol] : "";
    if (symbols[import.path.symbol] != path) {
      short_name_is_taken = short_name_is_taken || alias == last_path_part(path);
      continue;
    }
    for (const ast::ImportedName& imported : import.names) {
      if (imported.is_type == is_type && imported.name.symbol == name)
        return std::string(symbols[local_name(imported)]);
    }
    if (qualifier.empty()) qualifier = alias;
  }
  if (qualifier.empty()) qualifier = short_name_is_taken ? path : last_path_part(path);
  return concat(qualifier, '.', symbols[name]);
}

std::string TypePrinter::constructor_name(Constructor constructor) const {
  const TypeDefinition& definition = program_.definitions[constructor.definition];
  return qualified_name(definition.module, definition.variants[constructor.variant].name, false);
}

void TypePrinter::reserve_names(TypeId type) {
  const Types& types = program_.types;
  std::vector<TypeId> pending{type};
  for (size_t next = 0; next < pending.size() && next < limit_; ++next) {
    const TypeId part = types.resolve(pending[next]);
    if (types.kind(part) == TypeKind::Variable && types.name(part)) variable_name(part);
    if (types.definition(part)) definition_name(types.definition(part));
    pending.insert(pending.end(), types.arguments(part).begin(), types.arguments(part).end());
  }
}

const std::string& TypePrinter::variable_name(TypeId variable) {
  std::string& name = variable_names_[variable];
  if (!name.empty()) return name;
  if (const Symbol written = program_.types.name(variable)) {
    name = context_.symbols[written];
    for (size_t suffix = 2; used_names_.contains(name); ++suffix) name = concat(context_.symbols[written], suffix);
  }
  while (name.empty() || used_names_.contains(name)) name = generated_name(generated_names_++);
  used_names_.insert(name);
  return name;
}

const std::string& TypePrinter::definition_name(DefinitionId definition) {
  std::string& usual = usual_names_[definition];
  if (usual.empty()) {
    usual = qualified_name(program_.definitions[definition].module, program_.definitions[definition].name, true);
    std::vector<DefinitionId>& sharers = definitions_by_name_[usual];
    sharers.push_back(definition);
    if (sharers.size() > 1) tell_apart(sharers);
  }
  const auto other = namesakes_.find(definition);
  return other == namesakes_.end() ? usual : other->second;
}

// Each gets the whole name of its module. Where that is the same too, as in the REPL, all but the newest get a number.
void TypePrinter::tell_apart(std::vector<DefinitionId> definitions) {
  std::ranges::sort(definitions, std::greater());
  std::unordered_map<std::string, size_t> counts;
  for (const DefinitionId id : definitions) {
    const TypeDefinition& definition = program_.definitions[id];
    const project::Module* home = definition.module ? &project_.modules[definition.module] : nullptr;
    std::string name(context_.symbols[definition.name]);
    if (home == nullptr || !home->is_entry) name = concat(home ? context_.symbols[home->name] : "gleam", '.', name);
    if (const size_t newer = counts[name]++; newer > 0) append(name, '/', newer + 1);
    namesakes_[id] = std::move(name);
  }
}

void TypePrinter::forget_names() {
  usual_names_.clear();
  definitions_by_name_.clear();
  namesakes_.clear();
  variable_names_.clear();
  used_names_.clear();
  generated_names_ = 0;
}

std::string TypePrinter::print(TypeId type) {
  reserve_names(type);
  std::string out;
  write(out, type, 0);
  return out;
}

void TypePrinter::write_list(std::string& out, std::span<const TypeId> types, size_t depth) {
  out += '(';
  for (size_t index = 0; index < types.size(); ++index) {
    if (index > 0) out += ", ";
    const bool is_last_shown = out.size() > limit_;
    write(out, types[index], depth + 1);
    if (is_last_shown) break;
  }
  out += ')';
}

void TypePrinter::write(std::string& out, TypeId type, size_t depth) {
  if (out.size() > limit_ || depth > depth_limit) {
    out += "...";
    return;
  }
  const Types& types = program_.types;
  type = types.resolve(type);
  const std::span<const TypeId> arguments = types.arguments(type);
  switch (types.definition(type) ? TypeKind::Named : types.kind(type)) {
    case TypeKind::Error: out += '_'; break;
    case TypeKind::Variable: out += variable_name(type); break;
    case TypeKind::Named:
      out += definition_name(types.definition(type));
      if (!arguments.empty()) write_list(out, arguments, depth);
      break;
    case TypeKind::Tuple:
      out += '#';
      write_list(out, arguments, depth);
      break;
    case TypeKind::Function:
      out += "fn";
      write_list(out, arguments.first(arguments.size() - 1), depth);
      out += " -> ";
      write(out, arguments.back(), depth + 1);
      break;
  }
}

}  // namespace xo::check
