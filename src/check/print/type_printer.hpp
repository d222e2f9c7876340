// Shows types and constructors as the author of one module would write them.
#pragma once

#include <map>
#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "check/program.hpp"

namespace xo::check {

class TypePrinter {
 public:
  // A type's text is cut short with `...` once it is about `limit` bytes long.
  TypePrinter(const Context& context, const project::Project& project, const Program& program, ModuleId module,
              size_t limit);

  // Keeps the names of the type's annotated variables, and of its definitions, from being given to others.
  void reserve_names(TypeId type);
  // A variable has the same name in every type that one printer shows, and no two variables or definitions have one.
  std::string print(TypeId type);
  void forget_names();
  std::string constructor_name(Constructor constructor) const;
  // The definitions that would have had the name of another, with the names that they have instead.
  const std::map<DefinitionId, std::string>& namesakes() const { return namesakes_; }

 private:
  std::string qualified_name(ModuleId home, Symbol name, bool is_type) const;
  bool is_taken(Symbol name, bool is_type) const;
  const std::string& variable_name(TypeId variable);
  const std::string& definition_name(DefinitionId definition);
  void tell_apart(std::vector<DefinitionId> definitions);
  void write(std::string& out, TypeId type, size_t depth);
  void write_list(std::string& out, std::span<const TypeId> types, size_t depth);

  const Context& context_;
  const project::Project& project_;
  const Program& program_;
  ModuleId module_;
  size_t limit_;
  std::unordered_map<TypeId, std::string> variable_names_;
  std::unordered_set<std::string> used_names_;
  size_t generated_names_ = 0;
  std::unordered_map<DefinitionId, std::string> usual_names_;
  std::unordered_map<std::string, std::vector<DefinitionId>> definitions_by_name_;
  std::map<DefinitionId, std::string> namesakes_;
};

// `list` for `gleam/list`.
std::string_view last_path_part(std::string_view module_name);

}  // namespace xo::check
