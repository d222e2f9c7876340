// The JSON of one module's types, patterns and expressions.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <unordered_map>
#include <vector>

#include "check/program.hpp"

namespace xo::check {

using Json = nlohmann::ordered_json;

class JsonNodes {
 public:
  JsonNodes(const Context& context, const project::Project& project, const Program& program, ModuleId module);

  // Each gives null for what is absent.
  Json of(Symbol symbol) const;
  Json of(ast::Name name) const { return of(name.symbol); }
  Json of(Span span) const;
  // The type's index in `type_table`, which keeps shared parts shared.
  Json of(TypeId type);
  Json of(ast::ExprId expr);
  Json of(ast::PatternId pattern);
  Json of(ast::SegmentId id);
  Json of(const ast::Parameter& parameter);

  Json each(const auto& items) {
    Json array = Json::array();
    for (const auto& item : items) array.push_back(of(item));
    return array;
  }

  Json type_table = Json::array();

 private:
  Json name_of(ModuleId module) const;
  Json of(const Reference& reference) const;
  Json fields_of(ast::ExprId expr);
  Json fields_of(ast::PatternId pattern);
  Json of(const ast::Clause& clause);
  Json arguments(const auto& written, const ArgumentOrder& order, auto value_of);

  const Context& context_;
  const project::Project& project_;
  const Program& program_;
  const ast::Module& syntax_;
  const TypedModule& typed_;
  // For each offset, so that a long line is not counted again for each of its nodes.
  std::vector<Position> positions_;
  std::unordered_map<TypeId, size_t> type_indices_;
  std::unordered_map<std::string, size_t> indices_by_text_;
};

}  // namespace xo::check
