// Generates, as ordinary Core, all that carries values between a program and its host, so that no host knows how a
// back end lays them out.
//
//   pub fn greet(who: Person) -> String    =>    fn greet(address, size):
//                                                  text = greet(read<Person>(copy_in(address, size)))
//                                                  #(give(text), size_of(text))
//
// It works beside monomorphisation, which finds the imports and copies what is generated here like any other function.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "base/context.hpp"
#include "core/boundary/glue.hpp"
#include "core/boundary/host_types.hpp"

namespace xo::core {

class Boundary {
 public:
  Boundary(Context& context, Program& program, Interface& interface)
      : context_(context), program_(program), interface_(interface), types_(program, interface.types) {}

  // Replaces the program's exports, which are Gleam's own functions, with those that its host calls.
  void wrap_exports();
  // Gives the function that stands for one instance of an import. It may add exports.
  Function wrap_import(Function import);
  // A type that nothing fixes can still have values, if they come from an FFI file, a cast or Erlang. This makes each
  // such type of a function's one that can hold them, and not Nil.
  void fix_open_types(const Function& function, Substitution& substitution);
  // For a library that spawns: adds the export that lets its processes run.
  void offer_scheduler();
  // For a program that waits for a promise. It reports why not.
  bool can_await();
  // Once all imports are wrapped: completes the interface, and answers the primitives of these names.
  void finish();
  bool has_host_values() const { return has_host_values_; }
  bool has_ffi() const;

 private:
  // The canonical ABI shares the table of held values, and the conversions of arrays.
  friend class CanonicalValues;

  // The functions that are generated for a type, each when it is first called.
  enum class Routine : uint8_t {
    // Between a value that is passed as a word and that Word; or between a number and its bits.
    ToWord,
    FromWord,
    // The same for an element of an array of numbers, which has no way to hold a large Int.
    ToElement,
    FromElement,
    // To and from the current message. A deep value is read by Plan, and then Pop.
    Write,
    Read,
    // Puts on the agenda what will read a value and Push it. The last of that is a Build, which pops its parts.
    Plan,
    Build,
    Push,
    Pop,
    // What Write, Read and Plan do with an array of a snapshot when they first meet it.
    WriteContents,
    ReadContents,
    PlanContents,
    // Between a value and a whole message.
    Encode,
    Decode,
  };
  // With the variant, for Build.
  using RoutineKey = std::tuple<Routine, HostTypeId, uint32_t>;
  using Call = std::function<NodeId(NodeList arguments)>;

  // exports.cpp
  void wrap_offered(std::vector<Export> offered);
  void wrap_export(const Export& exported, HostTypeId promised = {});
  void refuse(const Export& exported, std::string reason);
  void add_export(std::string name, Function function);
  bool suits_c(const HostImport& import);
  void describe_declared_types();
  HostTypeId describe(HostFunction& described, const Function& function, Style style);

  // scripts.cpp
  void study_scripts();
  void refuse_replaced_type(const FunctionInfo& import);
  void reach_scripts(const project::ScriptLink& first);
  void export_offers(const std::string& module, const project::ScriptLink& link);
  void export_offer(ScriptExport& made, const std::string& name, FunctionId id);

  // promises.cpp
  void study_waiting(std::span<const Export> offered);
  FunctionId answering_later(FunctionId waiting);

  // game.cpp
  void wrap_hooks(std::vector<Export>& offered);
  std::vector<GlobalId> variables_to_save();
  void add_snapshots(TypeId state, const std::function<NodeId(Glue&)>& get_state,
                     const std::function<NodeId(Glue&, NodeId)>& set_state);

  // calls.cpp
  Glue start(std::string name, Location location = {}) {
    return {program_, context_.symbols, std::move(name), location};
  }
  Function serve(Glue& glue, std::span<const HostTypeId> parameters, HostTypeId result, const Call& call);
  NodeId call_host(Glue& glue, FunctionInfo info, NodeList words, std::span<const VariableId> arguments,
                   std::span<const HostTypeId> parameters, HostTypeId result);
  bool is_packed(HostTypeId type) { return types_[type].form == Form::Sized && types_[type].format->bits < 32; }
  bool grows(HostTypeId type) { return program_.ints_grow && types_[type].form == Form::Int; }
  NodeId site_of(Glue& glue) const;
  TypeList word_types(HostTypeId type);
  TypeId size_type() const { return program_.target.host == Host::C ? word_type : u32_type; }
  NodeId to_size(Glue& glue, NodeId word) const { return glue.narrow(word, size_type()); }
  NodeId to_direct(Glue& glue, NodeId value, HostTypeId type);
  NodeId to_passed_bytes(Glue& glue, NodeId value, HostTypeId type);
  NodeId to_bytes(Glue& glue, NodeId value, HostTypeId type);
  NodeId from_bytes(Glue& glue, NodeId bytes, HostTypeId type);
  NodeId width_of(Glue& glue, HostTypeId type) { return glue.word(types_[type].format->bits / 8); }
  int64_t size_shift(HostTypeId type);
  NodeId size_of(Glue& glue, VariableId bytes, HostTypeId type);
  NodeId give(Glue& glue, NodeId bytes, HostTypeId type);
  NodeId receive(Glue& glue, NodeId address, NodeId size, HostTypeId type);
  NodeId from_received(Glue& glue, NodeId received, HostTypeId type);
  void offer_support(std::string_view name, const std::function<NodeId(Glue&)>& make_body);

  // words.cpp
  NodeId to_word(Glue& glue, VariableId value, HostTypeId type);
  NodeId from_word(Glue& glue, VariableId word, HostTypeId type);
  NodeId hold(Glue& glue, NodeId value);
  NodeId unhold(Glue& glue, NodeId held, TypeId type);
  uint32_t held_variant(TypeId type);
  TypeId held_type() const { return program_.result_of(Hook::GetHeld); }
  NodeId adopt(Glue& glue, VariableId word);
  NodeId keep_for_host(Glue& glue, VariableId value);
  NodeId function_to_script(Glue& glue, VariableId value, HostTypeId type);
  NodeId function_from_script(Glue& glue, VariableId word, HostTypeId type);
  NodeId host_closure(Glue& glue, VariableId word, HostTypeId type);
  void export_caller(HostTypeId type);
  void make_inhabited(TypeId external);
  std::string unique_name(const std::string& name);

  // messages.cpp
  FunctionId routine(Routine routine, HostTypeId type, uint32_t variant = 0);
  TypeList signature_of(Routine routine, HostTypeId type) const;
  NodeId call(Glue& glue, Routine routine, HostTypeId type, NodeList arguments = {});
  NodeId closure(Glue& glue, Routine routine, HostTypeId type, uint32_t variant = 0);
  void finish_routines();
  NodeId body_of(Glue& glue, RoutineKey key);
  NodeId write(Glue& glue, VariableId value, HostTypeId type);
  NodeId write_variant(Glue& glue, VariableId value, HostTypeId type, uint32_t variant);
  NodeId read(Glue& glue, HostTypeId type);
  NodeId read_tag(Glue& glue, HostTypeId type, TypeId result, const std::function<NodeId(uint32_t)>& outcome_of);
  NodeId plan(Glue& glue, HostTypeId type);
  NodeId build(Glue& glue, HostTypeId type, uint32_t variant);
  NodeId share(Glue& glue, Routine routine, VariableId value, HostTypeId type);
  NodeId encode(Glue& glue, VariableId value, HostTypeId type);
  NodeId decode(Glue& glue, VariableId message, HostTypeId type);

  Context& context_;
  Program& program_;
  Interface& interface_;
  HostTypes types_;
  std::map<RoutineKey, FunctionId> routines_;
  std::vector<RoutineKey> pending_;
  std::map<TypeId, uint32_t> held_variants_;
  std::set<std::string_view> support_offered_;
  std::map<std::string, uint32_t> name_counts_;
  // Of the program's own functions: which lead to a `javascript` external, to a function with no implementation, and
  // to a variable that a statement sets.
  Table<FunctionId, bool> calls_scripts_;
  Table<FunctionId, bool> is_unimplemented_;
  Table<FunctionId, bool> needs_start_;
  // Which lead to a cast, or into Erlang.
  Table<FunctionId, bool> forgets_types_;
  // Which may wait, in a library with bindings and processes.
  Table<FunctionId, bool> may_wait_;
  // The generic ones, and their parts.
  std::set<TypeId> types_of_globals_;
  bool has_host_values_ = false;
  bool imports_use_memory_ = false;
};

}  // namespace xo::core
