// What the parts of one C file share: names, types, and the helpers that its functions turn out to need.
//
// C does not promise tail calls. So a function in a cycle of them counts them in a last parameter. At a limit it leaves
// the call pending and returns, and the first caller that made no tail call makes it.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "c_abi/c_interface.hpp"
#include "mir/ir.hpp"
#include "source-backend/names.hpp"
#include "source-backend/writer.hpp"

namespace xo::source::c {

// The C types of a function's parameters and results.
struct Signature {
  std::vector<std::string_view> parameters;
  std::vector<std::string_view> results;
  auto operator<=>(const Signature&) const = default;
};

// An integer is unsigned, so that it wraps. An address is one too.
std::string_view type_name(mir::TypeId type);

class Unit {
 public:
  Unit(const mir::Program& program, const c_abi::CInterface& symbols);

  Signature signature_of(const mir::Function& function) const;
  Signature signature_of(const mir::Function& caller, const mir::Instruction& call) const;
  bool counts_depth(mir::FunctionId function) const { return counting_.contains(function); }
  bool counts_depth(const Signature& entry) const { return counting_entries_.contains(entry); }

  std::string result_type(const Signature& signature);
  // With a declarator, such as a name or `(*)`.
  std::string function_type(const Signature& signature, std::string_view declarator, bool has_depth);
  // A call that is no tail call.
  std::string call(const std::string& callee, const Signature& signature, bool has_depth,
                   std::vector<std::string> arguments);
  // The function that leaves a call pending.
  std::string deferral(const Signature& signature);

  std::string constant(mir::Value value) const;
  std::string address(mir::Value value) const;

  const mir::Program& program;
  const c_abi::CInterface& symbols;
  Names names;
  Table<mir::FunctionId, std::string> functions;
  Table<mir::GlobalId, std::string> globals;
  Table<mir::DataId, std::string> data;
  Writer helpers{Syntax::C};

 private:
  void find_counting_functions();

  std::set<mir::FunctionId> counting_;
  std::set<Signature> counting_entries_;
  std::set<std::string> defined_;
};

void write_function(Unit& unit, mir::FunctionId id, Writer& out);

// Static data, each before what points to it, and then constants and variables. It names them.
void write_data(Unit& unit, const std::map<std::string, std::string>& documentation, Writer& out);

// The files of the runtime that a program with these imports needs, as one text.
std::string flattened_runtime(const std::set<std::string>& imports, bool is_library);

}  // namespace xo::source::c
