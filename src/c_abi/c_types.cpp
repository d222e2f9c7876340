//   type Shape { Dot  Line(Float, wide: Bool) }    =>    struct art_Shape {
//                                                          uint32_t tag;
//                                                          union { struct { double _0; bool wide; } line; } as;
//                                                        };
//
// One table says where each part of each struct lies, and runtime/host/c/messages.h converts by it.
#include "c_abi/c_types.hpp"

#include <algorithm>
#include <cctype>
#include <map>

#include "base/components.hpp"
#include "base/text.hpp"

namespace xo::c_abi {
namespace {

using core::Form;
using core::HostType;
using core::HostTypeId;

constexpr size_t longest_stem = 100;

// The words of C and C++, and the macros in lower case of their compilers and libraries.
constexpr std::string_view reserved_words =
    " alignas alignof and and_eq asm assert auto bitand bitor bool break case catch char class co_await co_return"
    " co_yield compl complex concept const const_cast consteval constexpr constinit continue contract_assert decltype"
    " default delete do double dynamic_cast else enum errno explicit export extern false float for friend goto i386 if"
    " imaginary inline int linux long math_errhandling mutable namespace new noexcept noreturn not not_eq nullptr"
    " operator or or_eq private protected public register reinterpret_cast requires restrict return short signed sizeof"
    " static static_assert static_cast stderr stdin stdout struct switch template this thread_local throw true try"
    " typedef typeid typename typeof typeof_unqual union unix unsigned using virtual void volatile while xor xor_eq ";

// Gleam's names may end in an underscore, so one that does gains another.
std::string member_name(const std::string& name) {
  const std::string_view word = std::string_view(name).substr(0, name.find_last_not_of('_') + 1);
  const bool may_be_type = word.ends_with("_t") || word.starts_with("xo_");
  return may_be_type || reserved_words.contains(concat(' ', word, ' ')) ? name + '_' : name;
}

// A name with a capital may be anybody's macro.
std::string member_name(const core::HostVariant& variant) {
  std::string name;
  for (const unsigned char letter : variant.name) {
    if (std::isupper(letter) != 0 && !name.empty()) name += '_';
    name += static_cast<char>(std::tolower(letter));
  }
  return member_name(name);
}

std::string stem_of(std::string_view text) {
  std::string words;
  for (const char letter : text.substr(0, longest_stem)) words += letter == '#' ? "Tuple" : std::string(1, letter);
  return c_identifier(words);
}

bool is_union(const HostType& type) {
  return type.form == Form::Record && type.variants.size() > 1;
}

std::string part_row(std::string_view form, std::string_view type, std::string_view offset, size_t first = 0,
                     size_t count = 0) {
  return concat("      {XO_", form, ", ", type == "void" ? "0" : concat("sizeof(", type, ')'), ", ", offset, ", ",
                first, ", ", count, "},\n");
}

}  // namespace

std::string c_identifier(std::string_view text) {
  std::string name;
  for (char letter : text) {
    if (letter == '_' || std::isalnum(static_cast<unsigned char>(letter)) != 0) {
      name += letter;
    } else if (!name.ends_with('_')) {
      name += '_';
    }
  }
  if (name.ends_with('_') && !text.ends_with('_')) name.pop_back();
  return name.empty() || std::isdigit(static_cast<unsigned char>(name[0])) != 0 ? concat("xo_", name) : name;
}

std::string c_number_type(const NumberFormat& format) {
  if (format.is_float) return format.bits == 64 ? "double" : "float";
  return concat(format.is_signed ? "int" : "uint", format.bits, "_t");
}

std::string c_array_type(const NumberFormat& format) {
  return format.name == "U8" ? "xo_bytes" : concat("xo_", format.name, "_array");
}

std::string c_passed_type(const HostType& type) {
  switch (type.form) {
    case Form::Nil: return "void";
    case Form::Int:
    case Form::Float:
    case Form::Sized: return c_number_type(*type.format);
    case Form::Numbers: return c_array_type(*type.format);
    case Form::Bool: return "bool";
    case Form::Codepoint:
    case Form::Enumeration: return "uint32_t";
    case Form::String: return "xo_text";
    case Form::Opaque:
    case Form::External:
    case Form::Function: return "xo_handle";
    default: return "xo_bytes";
  }
}

CTypes::CTypes(const core::Interface& interface, std::string prefix, std::set<std::string> taken,
               std::span<const HostTypeId> passed)
    : types_(interface.types), prefix_(std::move(prefix)), taken_(std::move(taken)), entries_(types_.size()) {
  name_constants();
  for (const HostTypeId type : passed) {
    if (types_[type].passing == core::Passing::Message && !std::ranges::contains(roots_, plain(type)))
      roots_.push_back(plain(type));
  }
  reach(roots_);
  order_records();
  std::erase_if(roots_, [&](HostTypeId root) { return !entries_[root].takes_bytes; });
  for (const HostTypeId id : structs_) entries_[id].name = new_name(prefix_ + stem_of(types_[id].text));
  for (const HostTypeId root : roots_) {
    const std::string name = entries_[root].name.empty() ? prefix_ + types_[root].name : entries_[root].name;
    entries_[root].encoder = new_name(name + "_encode");
    entries_[root].decoder = new_name(name + "_decode");
  }
  table_name_ = new_name(prefix_ + "xoParts");
}

std::string CTypes::new_name(const std::string& wanted) {
  std::string name = wanted;
  for (size_t number = 2; !taken_.insert(name).second; ++number) name = concat(wanted, '_', number);
  return name;
}

HostTypeId CTypes::plain(HostTypeId type) const {
  while (types_[type].form == Form::Converted) type = types_[type].parts[0];
  return type;
}

// The instances of a generic type share its constants. A second type of one name has its module in theirs.
void CTypes::name_constants() {
  std::map<std::string, std::set<std::string>> modules_by_name;
  for (const HostType& type : types_) {
    if (type.style != core::Style::Natural || type.variants.size() < 2) continue;
    std::set<std::string>& modules = modules_by_name[type.name];
    if (!modules.insert(type.module).second) continue;
    const std::string start =
        concat(prefix_, modules.size() > 1 ? c_identifier(type.module) + '_' : "", type.name, '_');
    const auto constant = [&](const core::HostVariant& variant) { return new_name(start + variant.name); };
    append(constants_, "\nenum { ", join(type.variants, ", ", constant), " };\n");
  }
}

void CTypes::reach(std::span<const HostTypeId> roots) {
  const auto add = [&](HostTypeId type) {
    Entry& entry = entries_[plain(type)];
    if (std::exchange(entry.is_reached, true)) return;
    entry.row = static_cast<uint32_t>(reached_.size());
    reached_.push_back(plain(type));
  };
  for (const HostTypeId root : roots) add(root);
  for (size_t done = 0; done < reached_.size();) {
    const HostType& type = types_[reached_[done++]];
    if (type.form == Form::List || type.form == Form::Numbers) add(type.parts[0]);
    for (const core::HostVariant& variant : type.variants) std::ranges::for_each(variant.fields, add);
  }
}

void CTypes::order_records() {
  Graph holds(reached_.size());
  for (const HostTypeId id : reached_) {
    if (types_[id].form == Form::List) structs_.push_back(id);
    for (const core::HostVariant& variant : types_[id].variants) {
      for (const HostTypeId field : variant.fields) holds[entries_[id].row].push_back(entries_[plain(field)].row);
    }
  }
  for (const Component& component : components(holds)) {
    for (const uint32_t row : component) {
      const HostType& type = types_[reached_[row]];
      Entry& entry = entries_[reached_[row]];
      entry.group = component.front();
      const auto takes_bytes = [&](uint32_t part) { return entries_[reached_[part]].takes_bytes; };
      entry.takes_bytes = type.form == Form::Record ? is_union(type) || std::ranges::any_of(holds[row], takes_bytes)
                                                    : type.form != Form::Nil;
      if (type.form == Form::Record && entry.takes_bytes) structs_.push_back(reached_[row]);
    }
  }
}

std::string CTypes::name_of(HostTypeId type) const {
  const Entry& entry = entries_[plain(type)];
  if (!entry.takes_bytes) return "void";
  if (!entry.name.empty()) return entry.name;
  return types_[type].form == Form::BitArray ? "xo_bits" : c_passed_type(types_[plain(type)]);
}

// A variant's only field is the member of the union itself, unless it has a label.
std::vector<CTypes::Field> CTypes::fields_of(HostTypeId id, const core::HostVariant& variant) const {
  const std::string start = is_union(types_[id]) ? concat("as.", member_name(variant)) : "";
  std::vector<Field> fields;
  for (size_t index = 0; index < variant.fields.size(); ++index) {
    const HostTypeId type = plain(variant.fields[index]);
    if (!entries_[type].takes_bytes) continue;
    const std::string& label = variant.labels[index];
    const std::string name = label.empty() ? concat('_', index) : member_name(label);
    const bool is_alone = variant.fields.size() == 1 && label.empty();
    const std::string path = start.empty() ? name : concat(start, is_alone ? "" : "." + name);
    fields.push_back({path, type, entries_[type].group == entries_[id].group});
  }
  return fields;
}

std::string CTypes::declare_field(const Field& field) const {
  const std::string type = name_of(field.type);
  const Form form = types_[field.type].form;
  const bool is_vague = type == "xo_handle" || form == Form::Enumeration || form == Form::Codepoint;
  return concat(field.is_pointer ? concat("const ", type, '*') : type, ' ',
                field.path.substr(field.path.rfind('.') + 1), ';',
                is_vague ? concat(" /* ", types_[field.type].text, " */") : "");
}

std::string CTypes::define(HostTypeId id) const {
  const HostType& type = types_[id];
  std::string members;
  if (type.form == Form::List) {
    append(members, "  const ", name_of(type.parts[0]), "* data;\n  size_t size;\n");
  } else if (!is_union(type)) {
    for (const Field& field : fields_of(id, type.variants[0])) append(members, "  ", declare_field(field), '\n');
  } else {
    for (const core::HostVariant& variant : type.variants) {
      const std::vector<Field> fields = fields_of(id, variant);
      if (fields.empty()) continue;
      if (fields[0].path == concat("as.", member_name(variant))) {
        append(members, "    ", declare_field(fields[0]), '\n');
        continue;
      }
      members += "    struct {\n";
      for (const Field& field : fields) append(members, "      ", declare_field(field), '\n');
      append(members, "    } ", member_name(variant), ";\n");
    }
    members = concat("  uint32_t tag;\n", members.empty() ? "" : concat("  union {\n", members, "  } as;\n"));
  }
  return concat("\n// ", type.text, "\nstruct ", entries_[id].name, " {\n", members, "};\n");
}

// First a row for each type, then those of each union's variants, and then those of the fields.
std::string CTypes::table() const {
  struct Parts {
    size_t first = 0;
    size_t count = 0;
  };
  Table<HostTypeId, Parts> parts(types_.size());
  size_t next = reached_.size();
  for (const HostTypeId id : structs_) {
    if (is_union(types_[id]))
      parts[id] = {std::exchange(next, next + types_[id].variants.size()), types_[id].variants.size()};
  }
  std::string variant_rows;
  std::vector<std::pair<HostTypeId, Field>> fields;
  for (const HostTypeId id : structs_) {
    for (const core::HostVariant& variant : types_[id].variants) {
      const size_t first = next + fields.size();
      for (Field& field : fields_of(id, variant)) fields.emplace_back(id, std::move(field));
      const size_t count = next + fields.size() - first;
      if (is_union(types_[id])) {
        variant_rows += part_row("RECORD", "void", "0", first, count);
      } else {
        parts[id] = {first, count};
      }
    }
  }
  const auto row = [&](HostTypeId id, std::string_view offset) {
    const HostType& type = types_[id];
    const std::string name = name_of(id);
    switch (entries_[id].takes_bytes ? type.form : Form::Nil) {
      case Form::Nil: return part_row("NOTHING", name, offset);
      case Form::Bool: return part_row("BOOL", name, offset);
      case Form::String: return part_row("TEXT", name, offset);
      case Form::BitArray: return part_row("BITS", name, offset);
      case Form::Numbers:
      case Form::List: return part_row("LIST", name, offset, entries_[plain(type.parts[0])].row, 1);
      case Form::Record:
        return part_row(is_union(type) ? "UNION" : "RECORD", name, offset, parts[id].first, parts[id].count);
      default: return part_row("NUMBER", name, offset);
    }
  };
  std::string rows = join(reached_, "", [&](HostTypeId id) { return row(id, "0"); }) + variant_rows;
  for (const auto& [owner, field] : fields) {
    const std::string offset = concat("offsetof(", entries_[owner].name, ", ", field.path, ')');
    rows +=
        field.is_pointer ? part_row("POINTER", "void*", offset, entries_[field.type].row, 1) : row(field.type, offset);
  }
  return concat("\nstatic inline const xo_part* ", table_name_, "(void) {\n  static const xo_part parts[] = {\n", rows,
                "  };\n  return parts;\n}\n");
}

std::string CTypes::converters(HostTypeId id) const {
  const Entry& entry = entries_[id];
  const std::string start = concat("(arena, ", table_name_, "(), ", entry.row);
  return concat("static inline bool ", entry.encoder, "(xo_arena* arena, const ", name_of(id),
                "* value, xo_bytes* message) {\n  return xo_encode", start, ", value, message);\n}\n",
                "static inline bool ", entry.decoder, "(xo_arena* arena, xo_bytes message, ", name_of(id),
                "* value) {\n  return xo_decode", start, ", message, value);\n}\n");
}

std::string CTypes::support() const {
  return roots_.empty() ? "" : concat('\n', project::text_of(c_files().front(), "c/"));
}

std::string CTypes::declarations() const {
  if (roots_.empty()) return constants_;
  std::string text = concat(constants_, '\n');
  for (const HostTypeId id : structs_)
    append(text, "typedef struct ", entries_[id].name, ' ', entries_[id].name, ";\n");
  for (const HostTypeId id : structs_) text += define(id);
  return concat(text, table(),
                "\n// These give false for a value or a message that is not well formed, or if memory runs out.\n",
                join(roots_, "", [&](HostTypeId root) { return converters(root); }));
}

}  // namespace xo::c_abi
