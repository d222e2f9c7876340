// Finds what a call in Erlang names, and lowers each Erlang function when the program first reaches it.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "core/lower/program_lowering.hpp"
#include "erlang/ast.hpp"
#include "project/atoms.hpp"

namespace xo::core {

// A module by its name in Erlang. One of OTP's may be written partly in each language.
struct ErlangModule {
  std::string name;
  std::optional<erlang::Module> source;
  project::ErlangFile file;
  project::ModuleId gleam;
  bool is_bundled = false;
};

// In xo/internal/term/.
enum class Support : uint8_t { Code, Guards, Segments, Convert, Control, Receive, Named };

using project::atom_of_constructor;
using project::constructor_of_atom;

class ErlangLinker {
 public:
  ErlangLinker(ProgramLowering& whole, const ModuleLoader& loader) : whole(whole), loader_(loader) {}

  // Gives a pending function its body, if it can have one.
  void complete(FunctionId id);
  void complete_external(FunctionId id, const ast::External& external);
  // Lets calls by name find what these functions name. Says whether they can now find more.
  bool name_more(std::span<const FunctionId> reached);

  // Has the program start the applications that these functions belong to. Says whether there are more now.
  bool start_more(std::span<const FunctionId> reached);

  std::vector<std::string> modules_of(std::string_view package) const { return loader_.erlang->modules_of(package); }
  // `user` is the file that names it.
  const ErlangModule& module(const std::string& name, FileId user);
  FunctionId function(const ErlangModule& home, const erlang::Signature& signature);
  check::FunctionId gleam_function(const ErlangModule& home, const erlang::Signature& signature) const;
  // A function of terms that calls the one of that name, whatever that is written in.
  FunctionId entry(const std::string& name, const erlang::Signature& signature, Location place);
  // Takes `module.function`, which need not be exported. Gives none if the preprocessor has left it out.
  FunctionId test(const std::string& name);
  // A function without a body.
  FunctionId missing(const std::string& module, const erlang::Signature& signature, Location place);
  bool has(const ErlangModule& home, const erlang::Signature& signature);

  // None if there is no such function.
  check::FunctionId support(Support home, std::string_view name);
  // The function of Support::Guards for an operator, or for a function of `erlang` that a guard may call.
  check::FunctionId guard(const erlang::Signature& signature);
  // The function of Support::Convert from one type to the other, if there is one.
  check::FunctionId conversion(TypeId from, TypeId to);
  TypeId term_type() const { return whole.program.result_of(Hook::ToTerm); }
  // Without loading the runtime's module for it.
  bool is_term(TypeId type) const { return whole.has_module_of(Hook::ToTerm) && type == term_type(); }
  TypeId fun_type(size_t arity) const;

  // For a call whose module is not known until it runs.
  void note_called_name(const erlang::Signature& signature) { called_names_.insert(signature); }

  ProgramLowering& whole;

 private:
  using Key = std::tuple<std::string, std::string, size_t>;

  struct Pending {
    // Null for an `entry`.
    const ErlangModule* home = nullptr;
    std::string module;
    erlang::Signature signature;
  };

  void find_sources(ErlangModule& module, FileId user);
  void parse(ErlangModule& module, project::ErlangFile file);
  FunctionId declare(const std::string& module, const erlang::Signature& signature, Location place);
  void note_names_in(const Function& function);
  std::vector<erlang::Signature> exports_of(const ErlangModule& module);
  void write_named_functions();

  const ModuleLoader& loader_;
  std::map<std::string, ErlangModule> modules_;
  std::map<Key, FunctionId> functions_;
  std::map<Key, FunctionId> entries_;
  std::map<Key, FunctionId> missing_;
  std::map<FunctionId, Pending> pending_;
  std::map<Support, std::map<std::string_view, check::FunctionId>> support_;

  // By their modules.
  std::set<std::string> started_;

  // What calls by name can find. See named.cpp.
  std::set<FunctionId> scanned_;
  std::map<std::string, FileId> module_names_;
  std::set<std::string> atoms_;
  std::set<erlang::Signature> called_names_;
  bool calls_any_name_ = false;
  std::set<std::string> named_modules_;
  std::map<Key, FunctionId> named_;
};

}  // namespace xo::core
