//   interface clock {                    pub type Alarm
//     resource alarm {            =>
//       ring: func(times: u8);           @external(wasm, "my:app/clock", "[method]alarm.ring")
//     }                                  pub fn alarm_ring(self self: Alarm, times times: Int) -> Nil
//   }
//
// The module is ordinary Gleam, which src/core/component/ matches against the world as it does any other. A resource
// that the world exports is a type of the user's, so here it is a parameter of each type that holds one.
#include "wasm-backend/component/gleam_bindings.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "wasm-backend/component/gleam_names.hpp"
#include "wit/print.hpp"
#include "wit/selection.hpp"

namespace xo::wasm {
namespace {

using wit::Kind;

constexpr size_t gleam_line_width = 80;

std::string doc_lines(std::string_view text, std::string_view start) {
  std::string lines;
  for (const auto line : std::views::split(text, '\n'))
    append(lines, start, line.empty() ? "" : " ", std::string_view(line), '\n');
  return lines;
}

struct Entry {
  std::string text;
  std::string docs;
};

// In brackets after `head`, on one line if they fit and none has docs.
std::string bracketed(std::string_view indent, std::string_view head, const std::vector<Entry>& entries,
                      std::string_view tail) {
  const std::string line =
      concat(indent, head, '(', join(entries, ", ", [](const Entry& entry) { return entry.text; }), ')', tail);
  const bool has_docs = std::ranges::any_of(entries, [](const Entry& entry) { return !entry.docs.empty(); });
  if (entries.empty() || (line.size() <= gleam_line_width && !has_docs)) return line + '\n';
  std::string lines = concat(indent, head, "(\n");
  for (const auto& [text, docs] : entries)
    append(lines, doc_lines(docs, concat(indent, "  ///")), indent, "  ", text, ",\n");
  return concat(lines, indent, ')', tail, '\n');
}

class GleamWriter {
 public:
  GleamWriter(const wit::Model& model, const wit::World& world)
      : model_(model), world_(world), types_(model.types.size()) {}

  std::string write() {
    gather();
    find_parameters();
    name_types();
    name_constructors();
    name_imports();
    std::string body;
    for (const Section& section : sections_) body += write_section(section);
    const std::string exports = list_exports();
    const wit::Package& package = model_[world_.package];
    const std::string subject = concat(world_.name.empty() ? "" : concat("the world `", world_.name, "` of "), '`',
                                       model_.full_name(world_.package), '`');
    const std::string& docs = world_.name.empty() ? package.docs : world_.docs;
    std::string stand_ins;
    for (const std::string_view name : stand_ins_)
      append(stand_ins, "\n/// xo cannot build a call that passes one.\npub type ", name, '\n');
    return concat(
        doc_lines(concat("The types and imports of ", subject, '.', docs.empty() ? "" : "\n\n", docs, exports), "////"),
        '\n', gleam_bindings_notice, uses_option_ ? "\nimport gleam/option.{type Option}\n" : "", stand_ins, body);
  }

 private:
  struct Import {
    // None for one that drops the `resource`.
    const wit::Function* function;
    wit::TypeId resource;
    std::string name;
  };

  // What an interface declares, or the world itself.
  struct Section {
    const wit::WorldItem* item;
    std::vector<wit::TypeId> types;
    std::vector<Import> imports;
  };

  struct Named {
    std::string name;
    std::vector<std::string> constructors;
    // The exported resources that it is or holds.
    std::set<wit::TypeId> parameters;
    bool is_own_resource = false;
  };

  void add_type(Section& section, wit::TypeId type, bool is_imported) {
    if (model_.is_use(type)) return;
    if (listed_.insert(type).second) section.types.push_back(type);
    if (model_[type].kind != Kind::Resource) return;
    if (is_imported) section.imports.push_back({.resource = type});
    if (!is_imported && !section.types.empty() && section.types.back() == type) types_[type].is_own_resource = true;
  }

  void gather() {
    Section own{};
    for (const wit::WorldItem& item : world_.imports) {
      if (item.type) add_type(own, item.type, true);
      if (item.function) own.imports.push_back({&*item.function, item.function->resource});
      if (!item.interface) continue;
      Section& section = sections_.emplace_back(&item);
      for (const wit::Function& function : model_[item.interface].functions)
        section.imports.push_back({&function, function.resource});
      for (const wit::TypeId type : model_[item.interface].types) add_type(section, type, true);
    }
    sections_.push_back(std::move(own));
    for (const wit::WorldItem& item : world_.exports) {
      if (!item.interface) continue;
      Section& section = sections_.emplace_back(&item);
      for (const wit::TypeId type : model_[item.interface].types) add_type(section, type, false);
    }
  }

  void find_parameters() {
    for (const wit::TypeId type : model_.types.ids()) {
      if (types_[type].is_own_resource) types_[type].parameters.insert(type);
      for (const wit::Member& member : model_[type].members) {
        if (member.type) types_[type].parameters.insert_range(types_[member.type].parameters);
      }
    }
  }

  std::string_view label_of(const wit::WorldItem& item) const {
    return item.name.empty() ? model_[item.interface].name : item.name;
  }

  // The name by itself, and then with more and more of where it is from.
  Candidates candidates(const Section& section, const std::string& name, std::string (*spell)(std::string_view)) const {
    if (section.item == nullptr) return {spell(name)};
    const wit::Package& package = model_[model_[section.item->interface].package];
    const std::string_view interface = label_of(*section.item);
    const std::string inside = name == interface ? name : concat(interface, '-', name);
    return {spell(name), spell(inside), spell(concat(package.name, '-', name)),
            spell(concat(package.name, '-', inside)),
            spell(concat(package.name_space, '-', package.name, package.version.empty() ? "" : "-v", package.version,
                         '-', inside))};
  }

  void name_types() {
    std::vector<Candidates> all;
    for (const Section& section : sections_) {
      for (const wit::TypeId type : section.types) all.push_back(candidates(section, model_[type].name, type_name));
    }
    std::vector<std::string> names =
        choose_names(all, {"BitArray", "Bool", "Float", "Int", "List", "Nil", "Option", "Result", "String",
                           "UtfCodepoint", "WitErrorContext", "WitFuture", "WitStream"});
    auto next = names.begin();
    for (const Section& section : sections_) {
      for (const wit::TypeId type : section.types) types_[type].name = std::move(*next++);
    }
  }

  bool is_record(wit::TypeId type) const {
    return model_[type].kind == Kind::Record || model_[type].kind == Kind::Flags;
  }
  bool has_cases(wit::TypeId type) const {
    return model_[type].kind == Kind::Variant || model_[type].kind == Kind::Enum;
  }

  // How many constructors would have each name.
  std::map<std::string, size_t> count_constructors() const {
    std::map<std::string, size_t> wanted;
    for (const wit::TypeId type : listed_) {
      if (is_record(type)) ++wanted[types_[type].name];
      if (!has_cases(type)) continue;
      for (const wit::Member& member : model_[type].members) ++wanted[type_name(member.name)];
    }
    return wanted;
  }

  // All the cases of a type start with its name, or none does.
  void name_constructors() {
    const std::set<std::string> prelude{"Error", "False", "Nil", "None", "Ok", "Some", "True"};
    std::map<std::string, size_t> wanted = count_constructors();
    for (const std::string& name : prelude) ++wanted[name];
    std::vector<Candidates> all;
    for (const wit::TypeId type : listed_) {
      const std::string& own = types_[type].name;
      if (is_record(type)) all.push_back({prelude.contains(own) ? own + "Record" : own});
      if (!has_cases(type)) continue;
      const std::vector<wit::Member>& cases = model_[type].members;
      const bool clashes =
          std::ranges::any_of(cases, [&](const wit::Member& each) { return wanted[type_name(each.name)] > 1; });
      for (const wit::Member& each : cases) all.push_back({concat(clashes ? own : "", type_name(each.name))});
    }
    std::vector<std::string> names = choose_names(all, prelude);
    auto next = names.begin();
    for (const wit::TypeId type : listed_) {
      const size_t count = has_cases(type) ? model_[type].members.size() : size_t{is_record(type)};
      while (types_[type].constructors.size() < count) types_[type].constructors.push_back(std::move(*next++));
    }
  }

  std::string own_label(const wit::Function* function, wit::TypeId resource) const {
    std::string name = function == nullptr ? "drop" : function->name;
    return concat(resource ? model_[resource].name + '-' : "", name.empty() ? "new" : name);
  }

  void name_imports() {
    std::vector<Candidates> all;
    for (const Section& section : sections_) {
      for (const Import& import : section.imports)
        all.push_back(candidates(section, own_label(import.function, import.resource), value_name));
    }
    std::vector<std::string> names = choose_names(all, {});
    auto next = names.begin();
    for (Section& section : sections_) {
      for (Import& import : section.imports) import.name = std::move(*next++);
    }
  }

  // As a type variable, or as the type that the user is to define.
  std::string show_own_resource(wit::TypeId resource) const {
    const std::string& name = types_[resource].name;
    if (is_listing_exports_) return name;
    std::string label;
    for (const char letter : name) append(label, letter >= 'A' && letter <= 'Z' && !label.empty() ? "-" : "", letter);
    return value_name(label);
  }

  std::string show_named(wit::TypeId id) const {
    const Named& type = types_[id];
    if (type.is_own_resource) return show_own_resource(id);
    if (type.parameters.empty()) return type.name;
    return concat(type.name, '(',
                  join(type.parameters, ", ", [&](wit::TypeId each) { return show_own_resource(each); }), ')');
  }

  std::string show(wit::TypeId id) {
    if (!id) return "Nil";
    const wit::Type& type = model_[id];
    if (model_.is_use(id) || type.kind == Kind::Own || type.kind == Kind::Borrow) return show(type.members[0].type);
    if (!type.name.empty()) return show_named(id);
    const auto applied = [&](std::string_view name) {
      return concat(name, '(', join(type.members, ", ", [&](const wit::Member& each) { return show(each.type); }), ')');
    };
    switch (type.kind) {
      case Kind::Bool: return "Bool";
      case Kind::F32:
      case Kind::F64: return "Float";
      case Kind::Char: return "UtfCodepoint";
      case Kind::String: return "String";
      case Kind::List:
      case Kind::FixedList:
        return model_[model_.unaliased(type.members[0].type)].kind == Kind::U8 ? "BitArray" : applied("List");
      case Kind::Option: uses_option_ |= !is_listing_exports_; return applied("Option");
      case Kind::Result: return applied("Result");
      case Kind::Tuple: return applied("#");
      case Kind::Map: return concat("List(", applied("#"), ')');
      case Kind::Future: stand_ins_.insert("WitFuture(value)"); return applied("WitFuture");
      case Kind::Stream: stand_ins_.insert("WitStream(element)"); return applied("WitStream");
      case Kind::ErrorContext: stand_ins_.insert("WitErrorContext"); return "WitErrorContext";
      default: return "Int";
    }
  }

  std::string write_type(wit::TypeId id) {
    const wit::Type& type = model_[id];
    if (types_[id].is_own_resource) return "";
    const std::string head = concat('\n', doc_lines(type.docs, "///"), "pub type ", show_named(id));
    if (type.kind == Kind::Resource) return head + '\n';
    if (type.kind == Kind::Alias) return concat(head, " =\n  ", show(type.members[0].type), '\n');
    std::string lines;
    std::vector<Entry> fields;
    for (size_t index = 0; index < type.members.size(); ++index) {
      const wit::Member& member = type.members[index];
      if (type.kind == Kind::Record || type.kind == Kind::Flags) {
        fields.emplace_back(concat(value_name(member.name), ": ", member.type ? show(member.type) : "Bool"),
                            member.docs);
      } else {
        append(lines, doc_lines(member.docs, "  ///"), "  ", types_[id].constructors[index],
               member.type ? concat('(', show(member.type), ')') : "", '\n');
      }
    }
    return concat(head, " {\n", fields.empty() ? lines : bracketed("  ", types_[id].constructors[0], fields, ""),
                  "}\n");
  }

  std::string signature(std::string_view indent, const std::string& name, const wit::Function& function) {
    std::vector<Entry> parameters;
    for (const wit::Member& each : function.parameters) {
      const std::string label = value_name(each.name);
      parameters.emplace_back(concat(is_listing_exports_ ? "" : label + ' ', label, ": ", show(each.type)));
    }
    return bracketed(indent, "pub fn " + name, parameters, " -> " + show(function.result));
  }

  std::string write_import(const std::string& module, const Import& import) {
    const auto external = [&](const std::string& name) {
      return concat("@external(wasm, \"", module, "\", \"", name, "\")\n");
    };
    if (import.function == nullptr) {
      return concat("\n/// Drops it at once, and not when the program lets go of it.\n",
                    external("[resource-drop]" + model_[import.resource].name),
                    bracketed("", "pub fn " + import.name, {{"self self: " + show(import.resource)}}, " -> Nil"));
    }
    const wit::Function& function = *import.function;
    // Gleam's types tell neither the widths of numbers, nor which handles are given away.
    const std::string docs =
        concat(function.docs, function.docs.empty() ? "" : "\n\n", '`', wit::print(model_, function), '`');
    return concat('\n', doc_lines(docs, "///"), external(model_.extern_name(function)),
                  signature("", import.name, function));
  }

  std::string write_section(const Section& section) {
    const std::string module = section.item ? model_.extern_name(*section.item) : std::string(wit::root_name);
    std::string text = join(section.types, "", [&](wit::TypeId type) { return write_type(type); });
    for (const Import& import : section.imports) text += write_import(module, import);
    if (text.empty()) return "";
    const std::string docs = section.item ? model_[section.item->interface].docs : "";
    return concat('\n',
                  doc_lines(concat(section.item ? module : "The world's own", docs.empty() ? "" : "\n\n", docs), "//"),
                  text);
  }

  std::string list_exports() {
    is_listing_exports_ = true;
    std::vector<std::pair<const wit::WorldItem*, const wit::Function*>> functions;
    std::string lines;
    for (const wit::WorldItem& item : world_.exports) {
      if (item.function) functions.emplace_back(&item, &*item.function);
      if (!item.interface) continue;
      for (const wit::Function& function : model_[item.interface].functions) functions.emplace_back(&item, &function);
      for (const wit::TypeId type : model_[item.interface].types) {
        if (types_[type].is_own_resource) append(lines, "pub opaque type ", types_[type].name, " { ... }\n");
      }
    }
    std::map<std::string, size_t> counts;
    for (const auto [item, function] : functions) ++counts[value_name(own_label(function, function->resource))];
    for (const auto [item, function] : functions) {
      const std::string label = own_label(function, function->resource);
      const bool is_shared = item->interface && counts[value_name(label)] > 1;
      lines += signature("", value_name(is_shared ? concat(label_of(*item), '-', label) : label), *function);
    }
    return lines.empty() ? "" : concat("\n\nThe entry module is to export:\n\n```gleam\n", lines, "```");
  }

  const wit::Model& model_;
  const wit::World& world_;
  Table<wit::TypeId, Named> types_;
  std::vector<Section> sections_;
  std::set<wit::TypeId> listed_;
  std::set<std::string_view> stand_ins_;
  bool uses_option_ = false;
  bool is_listing_exports_ = false;
};

}  // namespace

std::string write_gleam_bindings(const wit::Model& model, const wit::World& world) {
  return GleamWriter(model, world).write();
}

wit::World importing_world(const wit::Model& model) {
  // An interface's id is greater than those of the ones that it uses.
  Table<wit::InterfaceId, bool> is_needed(model.interfaces.size());
  for (const wit::InterfaceId interface : model[model.root].interfaces) is_needed[interface] = true;
  wit::World world{.package = model.root};
  for (size_t index = model.interfaces.size(); index-- > 0;) {
    const wit::InterfaceId interface(index);
    if (!is_needed[interface]) continue;
    world.imports.push_back({.interface = interface});
    for (const wit::TypeId type : model[interface].types) {
      if (model.is_use(type)) is_needed[model[model[type].members[0].type].interface] = true;
    }
  }
  std::ranges::reverse(world.imports);
  return world;
}

}  // namespace xo::wasm
