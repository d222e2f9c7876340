// The types of inference: a graph in which unification links variables to what they stand for.
//
// Types share their parts and may be as deep as a function is long, so every walk visits a node once, without
// recursion.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "base/id.hpp"
#include "base/number_formats.hpp"
#include "base/symbols.hpp"

namespace xo::check {

using TypeId = Id<struct TypeTag>;
using DefinitionId = Id<struct DefinitionTag>;

// The prelude's types are the first definitions. Their variants are, in order: `False`, `True`; `Nil`;
// `[]`, `[head, ..tail]`; `Ok`, `Error`. The sized numbers follow them.
namespace prelude {
inline constexpr DefinitionId int_type{0}, float_type{1}, string_type{2}, bit_array_type{3}, codepoint_type{4},
    bool_type{5}, nil_type{6}, list_type{7}, result_type{8}, first_sized_type{9}, u64_type{16};

// The place of a number type in `number_formats`.
constexpr std::optional<uint32_t> number_format(DefinitionId type) {
  if (type <= float_type) return type.index;
  if (!type || type < first_sized_type) return std::nullopt;
  const uint32_t format = type.index - first_sized_type.index + first_sized_format;
  return format < number_formats.size() ? std::optional(format) : std::nullopt;
}
}  // namespace prelude

// The number types that a variable may still become. One that nothing fixes becomes Int or Float.
enum class Numeric : uint8_t { No, Integer, Floating, Any };

// A Variable is any that is not linked: generic, or fixed by nothing. Error stands for a type that was reported.
enum class TypeKind : uint8_t { Variable, Named, Tuple, Function, Error };

// What inference may do with a variable. Later stages treat them all alike.
enum class Role : uint8_t {
  // Not known yet.
  Flexible,
  // Not known yet, and part of a module variable's type, so it never becomes generic.
  Pinned,
  // Named by an annotation that is in scope. It equals only itself.
  Rigid,
  // Named by an annotation inside a function, whose scope has ended. Each use of a local replaces it.
  Released,
  // Each use of a declaration replaces it.
  Generic,
};

enum class Unified : uint8_t { Yes, Mismatch, Infinite, GenericGlobal };

// A variable, and what one use replaced it with.
struct Instance {
  TypeId variable;
  TypeId replacement;
};

class Types {
 public:
  static constexpr TypeId error{0};

  Types();
  // Nodes point into the storage of their arguments, which a move keeps in place.
  Types(Types&&) noexcept = default;
  Types& operator=(Types&&) noexcept = default;
  Types(const Types&) = delete;
  Types& operator=(const Types&) = delete;
  ~Types() = default;

  // Follows links. Two variables are the same exactly if they resolve to the same id.
  TypeId resolve(TypeId type) const {
    while (nodes_[type].link) type = nodes_[type].link;
    return type;
  }

  // These take a resolved type.
  TypeKind kind(TypeId type) const { return nodes_[type].kind; }
  // That of a numeric variable is the one that it would become now.
  DefinitionId definition(TypeId type) const { return nodes_[type].definition; }
  // A named type's arguments, a tuple's elements, or a function's parameters followed by its result.
  // The span stays valid as types are added.
  std::span<const TypeId> arguments(TypeId type) const { return {nodes_[type].arguments, nodes_[type].count}; }
  Role role(TypeId variable) const { return nodes_[variable].role; }
  // What an annotation called the variable, or none.
  Symbol name(TypeId variable) const { return nodes_[variable].name; }

  size_t size() const { return nodes_.size(); }

  // The rest take any type.

  bool is(TypeId type, DefinitionId named) const { return definition(resolve(type)) == named; }
  bool is_error(TypeId type) const { return resolve(type) == error; }
  // Whether it could still become any integer or float.
  bool is_any_number(TypeId type) const { return nodes_[resolve(type)].numeric == Numeric::Any; }
  // Whether it could still become any type.
  bool is_unknown(TypeId type) const { return is_open(resolve(type)) && !definition(resolve(type)); }

  TypeId variable(Role role = Role::Flexible, Symbol name = {});
  TypeId number(Numeric numeric);
  TypeId named(DefinitionId definition, std::span<const TypeId> arguments = {});
  TypeId tuple(std::span<const TypeId> elements);
  // The parameters, then the result.
  TypeId function(std::span<const TypeId> signature);
  // The resolved type with other arguments, or itself if they are the ones that it has.
  TypeId with_arguments(TypeId type, std::span<const TypeId> replacements);
  void set_role(TypeId variable, Role role);

  // Variant inference. A named type can record which variant its value is. The record survives in tuples and function
  // types; it is forgotten in a named type's arguments and by a variable that is linked to it.
  TypeId with_variant(TypeId named, uint32_t variant);
  std::optional<uint32_t> variant(TypeId type) const;
  TypeId without_variants(TypeId type) const { return nodes_[resolve(type)].plain; }

  // Links variables to make the types equal. The links made before a failure stay.
  Unified unify(TypeId left, TypeId right);
  // As `unify`, but two generic variables become one. Sets `merged` if any did.
  Unified unify_merging(TypeId left, TypeId right, bool& merged);
  // Starts to record the changes to types, so that `end_trial` can take them back. Trials nest.
  void begin_trial() { trials_.push_back(undo_.size()); }
  void end_trial(bool keep_changes);
  // How much is stored. Once a trial has been taken back, so can the types be that it added.
  struct Extent {
    size_t nodes = 0;
    size_t blocks = 0;
    size_t in_last_block = 0;
  };
  Extent extent() const;
  void shrink_to(Extent extent);
  // Links each released variable to its replacements if all agree; otherwise changes nothing.
  bool try_fix(std::span<const Instance> instances);

  // A copy with fresh variables for the generic and the released ones.
  TypeId instantiate(TypeId type);
  // A copy with fresh variables for the released ones, which are added to `instances`.
  TypeId instantiate_released(TypeId type, std::vector<Instance>& instances);
  TypeId substitute(TypeId type, std::span<const TypeId> variables, std::span<const TypeId> replacements);
  // Makes the flexible and released variables generic. Gives the number of nodes that an instance may have to copy.
  size_t generalise(TypeId type);
  // Whether the types are equal with no further link.
  bool same(TypeId left, TypeId right);
  std::vector<TypeId> variables_in(TypeId type);
  // The definitions that the type mentions.
  std::vector<DefinitionId> definitions_in(TypeId type);

 private:
  static constexpr uint32_t no_variant = UINT32_MAX;

  struct Node {
    TypeKind kind = TypeKind::Error;
    Role role = Role::Flexible;
    Numeric numeric = Numeric::No;
    // Set if the type is known to have no variable, so that walks can skip it.
    bool is_closed = false;
    // Bounds the length of the links that lead to a variable.
    uint8_t rank = 0;
    TypeId link;
    TypeId plain;
    DefinitionId definition;
    Symbol name;
    uint32_t variant = no_variant;
    // The last walk to visit the node, and what that walk made of it.
    uint32_t walk = 0;
    TypeId image;
    uint32_t count = 0;
    const TypeId* arguments = nullptr;
  };
  enum class Linking : uint8_t { None, Unknown, Merging };

  TypeId add(Node node);
  TypeId add_compound(TypeKind kind, DefinitionId definition, std::span<const TypeId> arguments, bool keep_variants);
  TypeId compound(TypeKind kind, DefinitionId definition, std::span<const TypeId> arguments);
  std::span<TypeId> allocate(size_t count);
  Node& edit(TypeId type);
  bool is_open(TypeId type) const;

  Unified equate(TypeId left, TypeId right, Linking linking);
  Unified equate_leaf(TypeId left, TypeId right, Linking linking);
  Unified link(TypeId variable, TypeId type);
  void spread_error(TypeId type);
  bool join_numerics(TypeId left, TypeId right);
  void join_variables(TypeId left, TypeId right);

  template <typename Visit>
  void walk_open(TypeId type, Visit visit);
  template <typename Replace>
  TypeId copy(TypeId type, Replace replace);
  TypeId rebuild(TypeId type);

  Table<TypeId, Node> nodes_;
  // No block grows beyond the capacity that it starts with.
  std::vector<std::vector<TypeId>> argument_blocks_;
  uint32_t walk_ = 0;
  size_t merges_ = 0;
  // During a trial, the earlier state of each node that has changed.
  std::vector<std::pair<TypeId, Node>> undo_;
  // Where each open trial starts in that.
  std::vector<size_t> trials_;
  // Scratch space, kept to save allocations.
  std::vector<std::pair<TypeId, uint32_t>> path_;
  std::vector<std::pair<TypeId, TypeId>> equations_;
  std::vector<TypeId> images_;
};

}  // namespace xo::check
