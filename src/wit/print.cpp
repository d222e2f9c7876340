#include "wit/print.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <span>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "wit/lexer.hpp"

namespace xo::wit {
namespace {

std::string escaped(std::string_view name) {
  return concat(is_keyword(name) ? "%" : "", name);
}

std::string path_of(const Package& package, std::string_view item = {}) {
  return concat(escaped(package.name_space), ':', escaped(package.name), item.empty() ? "" : "/", escaped(item),
                package.version.empty() ? "" : "@", package.version);
}

// A doc comment of Gleam's may have characters that WIT refuses.
std::string allowed(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const Character character = first_character(text);
    const bool is_allowed = character.code_point && !is_forbidden(*character.code_point);
    out += is_allowed ? text.substr(0, character.size) : "\uFFFD";
    text.remove_prefix(character.size);
  }
  return out;
}

std::string parameters_of(const Model& model, std::span<const Member> parameters) {
  return join(parameters, ", ",
              [&](const Member& each) { return concat(escaped(each.name), ": ", print(model, each.type)); });
}

std::string result_of(const Model& model, const Function& function) {
  return function.result ? concat(" -> ", print(model, function.result)) : "";
}

class Printer {
 public:
  explicit Printer(const Model& model) : model_(model) {}

  std::string all() {
    docs(model_[model_.root].docs);
    line("package ", path_of(model_[model_.root]), ';');
    contents(model_.root);
    for (const PackageId package : model_.packages.ids()) {
      if (package == model_.root) continue;
      open(model_[package].docs, "package ", path_of(model_[package]));
      contents(package);
      close();
    }
    return std::move(out_);
  }

 private:
  void line(const auto&... pieces) {
    if (std::exchange(wants_gap_, false) && !out_.ends_with("{\n")) out_ += '\n';
    append(out_, std::string(depth_ * 2, ' '), pieces..., '\n');
  }

  void docs(std::string_view text) {
    for (const auto piece : std::views::split(text, '\n'))
      line("///", piece.empty() ? "" : " ", allowed(std::string_view(piece)));
  }

  // An item with docs, or with braces, stands between blank lines.
  void item(std::string_view comment, const auto&... pieces) {
    wants_gap_ |= !comment.empty();
    docs(comment);
    line(pieces..., ';');
    wants_gap_ = !comment.empty();
  }

  void open(std::string_view comment, const auto&... pieces) {
    wants_gap_ = true;
    docs(comment);
    line(pieces..., " {");
    ++depth_;
  }

  void close() {
    --depth_;
    wants_gap_ = false;
    line('}');
    wants_gap_ = true;
  }

  std::string path(InterfaceId id) const {
    const Interface& interface = model_[id];
    return interface.package == package_ ? escaped(interface.name) : path_of(model_[interface.package], interface.name);
  }

  void function(const Function& function, std::string_view before = {}) {
    const std::span parameters = std::span(function.parameters).subspan(function.role == Role::Method ? 1 : 0);
    const std::string list = concat('(', parameters_of(model_, parameters), ')');
    if (function.role == Role::Constructor) {
      const bool can_fail = model_[function.result].kind == Kind::Result;
      item(function.docs, "constructor", list, can_fail ? result_of(model_, function) : "");
      return;
    }
    item(function.docs, before, escaped(function.name), ": ", function.role == Role::Static ? "static " : "",
         function.is_async ? "async " : "", "func", list, result_of(model_, function));
  }

  void definition(const Type& type, const std::vector<const Function*>& functions) {
    const std::string title = concat(keyword_of(type.kind), ' ', escaped(type.name));
    if (type.kind == Kind::Alias) {
      const Type& target = model_[type.members[0].type];
      const std::string shown = print(model_, type.members[0].type);
      item(type.docs, title, " = ", target.kind == Kind::Own ? concat("own<", shown, '>') : shown);
      return;
    }
    if (type.kind == Kind::Resource && functions.empty()) {
      item(type.docs, title);
      return;
    }
    open(type.docs, title);
    for (const Function* each : functions) function(*each);
    for (const Member& member : type.members) {
      docs(member.docs);
      const std::string shown = member.type ? print(model_, member.type) : "";
      const std::string payload = type.kind == Kind::Record ? concat(": ", shown) : concat('(', shown, ')');
      line(escaped(member.name), member.type ? payload : "", ',');
    }
    close();
  }

  // `types` starts with a `use`. Gives how many of them it took.
  size_t use(std::span<const TypeId> types) {
    const auto target = [&](TypeId type) -> const Type& { return model_[model_[type].members[0].type]; };
    const InterfaceId from = target(types.front()).interface;
    const auto end = std::ranges::find_if_not(
        types, [&](TypeId type) { return model_.is_use(type) && target(type).interface == from; });
    const std::string names = join(std::span(types.begin(), end), ", ", [&](TypeId type) {
      const std::string& name = model_[type].name;
      return name == target(type).name ? escaped(name) : concat(escaped(target(type).name), " as ", escaped(name));
    });
    item("", "use ", path(from), ".{", names, '}');
    return static_cast<size_t>(end - types.begin());
  }

  void types(std::vector<TypeId> all, const std::vector<const Function*>& functions) {
    std::map<TypeId, std::vector<const Function*>> by_resource;
    for (const Function* each : functions) by_resource[each->resource].push_back(each);
    std::ranges::stable_partition(all, [&](TypeId type) { return model_.is_use(type); });
    std::span<const TypeId> rest = all;
    while (!rest.empty() && model_.is_use(rest.front())) rest = rest.subspan(use(rest));
    wants_gap_ |= rest.size() < all.size();
    for (const TypeId type : rest) definition(model_[type], by_resource[type]);
    wants_gap_ |= !all.empty();
  }

  void interface_body(const Interface& interface) {
    std::vector<const Function*> functions;
    functions.reserve(interface.functions.size());
    for (const Function& each : interface.functions) functions.push_back(&each);
    types(interface.types, functions);
    for (const Function& each : interface.functions) {
      if (each.role == Role::Free) function(each);
    }
    close();
  }

  void externs(const std::vector<WorldItem>& items, std::string_view keyword) {
    for (const WorldItem& each : items) {
      if (each.function) {
        if (each.function->role == Role::Free) function(*each.function, keyword);
      } else if (each.interface && each.name.empty()) {
        item(each.docs, keyword, path(each.interface));
      } else if (each.interface) {
        open(each.docs, keyword, escaped(each.name), ": interface");
        interface_body(model_[each.interface]);
      }
    }
  }

  void world(const World& world) {
    open(world.docs, "world ", escaped(world.name));
    std::vector<TypeId> own_types;
    std::vector<const Function*> functions;
    for (const WorldItem& each : world.imports) {
      if (each.type) own_types.push_back(each.type);
      if (each.function) functions.push_back(&*each.function);
    }
    types(std::move(own_types), functions);
    externs(world.imports, "import ");
    wants_gap_ = true;
    externs(world.exports, "export ");
    close();
  }

  void contents(PackageId package) {
    package_ = package;
    for (const InterfaceId id : model_[package].interfaces) {
      open(model_[id].docs, "interface ", escaped(model_[id].name));
      interface_body(model_[id]);
    }
    for (const WorldId id : model_[package].worlds) world(model_[id]);
  }

  const Model& model_;
  PackageId package_;
  std::string out_;
  size_t depth_ = 0;
  bool wants_gap_ = false;
};

}  // namespace

std::string print(const Model& model) {
  return Printer(model).all();
}

std::string print(const Model& model, TypeId type) {
  const Type& shown = model[type];
  if (!shown.name.empty()) return escaped(shown.name);
  if (shown.kind == Kind::Own) return print(model, shown.members[0].type);
  std::span<const Member> arguments = shown.members;
  while (!arguments.empty() && !arguments.back().type) arguments = arguments.first(arguments.size() - 1);
  if (arguments.empty()) return std::string(keyword_of(shown.kind));
  const std::string inside =
      join(arguments, ", ", [&](const Member& argument) { return argument.type ? print(model, argument.type) : "_"; });
  return concat(keyword_of(shown.kind), '<', inside, shown.kind == Kind::FixedList ? concat(", ", shown.length) : "",
                '>');
}

std::string print(const Model& model, const Function& function) {
  return concat(function.is_async ? "async " : "", "func(", parameters_of(model, function.parameters), ')',
                result_of(model, function));
}

}  // namespace xo::wit
