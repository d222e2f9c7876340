// Shows a module's declarations in Gleam syntax, with every type written out and without `pub` or bodies.
#pragma once

#include <string>

#include "check/print/type_printer.hpp"
#include "check/program.hpp"

namespace xo::check {

class DeclarationPrinter {
 public:
  DeclarationPrinter(const Context& context, const project::Project& project, const Program& program, ModuleId module,
                     size_t limit);

  // Each takes a place in one of the syntax tree's lists.
  std::string custom_type(size_t index);
  std::string alias(size_t index);
  std::string constant(size_t index);
  std::string function(size_t index);
  std::string trait(size_t index);
  std::string effect(size_t index);

  std::string impl(const Impl& impl);
  // `Some(a)`
  std::string variant(const Variant& variant);

 private:
  std::string_view text(Symbol symbol) const { return context_.symbols[symbol]; }
  std::string type_head(ast::Name name, const std::vector<ast::Name>& parameters) const;
  std::string constraint(Constraint each);
  std::string where(std::span<const Constraint> constraints);
  std::string members(const std::vector<uint32_t>& functions);

  const Context& context_;
  const Program& program_;
  const ast::Module& syntax_;
  const TypedModule& typed_;
  TypePrinter names_;
};

}  // namespace xo::check
