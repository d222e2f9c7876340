#include "wit/model.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include "base/text.hpp"

namespace xo::wit {
namespace {

bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

bool has_leading_zero(std::string_view text) {
  return is_digits(text) && text.size() > 1 && text.front() == '0';
}

bool all_parts(std::string_view text, const auto& holds) {
  return !text.empty() &&
         std::ranges::all_of(std::views::split(text, '.'), [&](auto part) { return holds(std::string_view(part)); });
}

}  // namespace
namespace {

std::string qualified(const Package& package, std::string_view item) {
  return concat(package.name_space, ':', package.name, item.empty() ? "" : "/", item,
                package.version.empty() ? "" : "@", package.version);
}

}  // namespace

TypeId Model::add(Kind kind, const std::vector<TypeId>& arguments) {
  Type type{.kind = kind};
  for (const TypeId argument : arguments) type.members.push_back({.type = argument});
  return types.add(std::move(type));
}

TypeId Model::unaliased(TypeId type) const {
  while (types[type].kind == Kind::Alias) type = types[type].members[0].type;
  return type;
}

bool Model::is_use(TypeId type) const {
  const Type& alias = types[type];
  if (alias.kind != Kind::Alias) return false;
  const Type& target = types[alias.members[0].type];
  return target.interface && target.interface != alias.interface;
}

std::string Model::full_name(PackageId package) const {
  return qualified(packages[package], "");
}

std::string Model::full_name(InterfaceId interface) const {
  return qualified(packages[interfaces[interface].package], interfaces[interface].name);
}

std::string Model::full_name(WorldId world) const {
  return qualified(packages[worlds[world].package], worlds[world].name);
}

std::string Model::extern_name(const Function& function) const {
  if (function.role == Role::Free) return function.name;
  const std::string& resource = types[function.resource].name;
  if (function.role == Role::Constructor) return concat("[constructor]", resource);
  return concat(function.role == Role::Method ? "[method]" : "[static]", resource, '.', function.name);
}

std::string Model::extern_name(const WorldItem& item) const {
  if (item.function) return extern_name(*item.function);
  if (item.type) return types[item.type].name;
  return item.name.empty() ? full_name(item.interface) : item.name;
}

std::string_view keyword_of(Kind kind) {
  static constexpr std::array words{
      "bool",   "s8",    "u8",     "s16",           "u16",    "s32",     "u32",    "s64",   "u64",      "f32",
      "f64",    "char",  "string", "error-context", "list",   "list",    "option", "own",   "borrow",   "future",
      "stream", "tuple", "map",    "result",        "record", "variant", "enum",   "flags", "resource", "type"};
  static_assert(words.size() == static_cast<size_t>(Kind::Alias) + 1);
  return words[static_cast<size_t>(kind)];
}

bool is_version(std::string_view text) {
  const auto cut = [&](char mark, const auto& holds) {
    const size_t at = text.find(mark);
    if (at == std::string_view::npos) return true;
    return all_parts(std::exchange(text, text.substr(0, at)).substr(at + 1), holds);
  };
  if (text.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-+.") !=
      std::string_view::npos)
    return false;
  return cut('+', [](std::string_view part) { return !part.empty() && !part.contains('+'); }) &&
         cut('-', [](std::string_view part) { return !part.empty() && !has_leading_zero(part); }) &&
         std::ranges::count(text, '.') == 2 &&
         all_parts(text, [](std::string_view part) { return is_digits(part) && !has_leading_zero(part); });
}

bool is_label(std::string_view name) {
  if (name.empty() || name.front() <= '9') return false;
  return std::ranges::all_of(std::views::split(name, '-'), [](const auto& piece) {
    const std::string_view word(piece);
    return !word.empty() && (word.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789") == std::string_view::npos ||
                             word.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789") == std::string_view::npos);
  });
}

}  // namespace xo::wit
