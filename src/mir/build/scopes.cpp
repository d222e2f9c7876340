#include "mir/build/scopes.hpp"

#include <algorithm>
#include <utility>

namespace xo::mir {
namespace {

// Of a long function's variables, only so many are kept at each exit, so that its size stays linear.
constexpr int most_kept = 64;

}  // namespace

ScopeTracker::ScopeTracker(Program& program, const Symbols& symbols, const core::Function& source, DebugLevel level)
    : program_(program),
      tables_(program.debug),
      symbols_(symbols),
      source_(source),
      level_(source.is_user_code ? level : std::min(level, DebugLevel::Lines)) {
  // All instances of a generic function have its name.
  if (level == DebugLevel::None) return;
  current = tables_.scopes.add({.name = source.info.name.substr(0, source.info.name.find('\'')),
                                .location = source.info.location,
                                .is_hidden = source.info.is_hidden});
}

PlaceId ScopeTracker::place_at(uint32_t offset) {
  if (!current) return {};
  if (offset == core::no_offset) return tables_.places.add({current});
  auto is_outside = [&] {
    return offset < tables_.scopes[current].location.span.begin ||
           offset >= source_.variables[variables_[current]].scope_end;
  };
  while (variables_.contains(current) && is_outside()) current = tables_.scopes[current].parent;
  return tables_.places.add({current, {source_.info.location.file, {offset, offset}}});
}

Instruction ScopeTracker::marker(ScopeId scope, Value value, PlaceId place) const {
  return {.op = level_ == DebugLevel::AllVariables ? Op::Name : Op::NameIfLive,
          .variable = scope,
          .operands = {value},
          .place = place};
}

void ScopeTracker::bind(Block& block, core::VariableId variable, Value value, uint32_t offset) {
  const core::Variable& source = source_.variables[variable];
  if (level_ < DebugLevel::LiveVariables || !source.name) return;
  PlaceId place = place_at(offset);
  auto parameter = std::ranges::find(source_.parameters, variable);
  auto number =
      static_cast<uint32_t>(parameter == source_.parameters.end() ? 0 : parameter - source_.parameters.begin() + 1);
  current = tables_.scopes.add(
      {current, std::string(symbols_[source.name]), tables_.places[place].location, source.type, number});
  scopes_[variable] = current;
  variables_[current] = variable;
  block.instructions.push_back(marker(current, value, place));
}

void ScopeTracker::assign(Block& block, core::VariableId variable, Value value, uint32_t offset) {
  if (scopes_.contains(variable)) block.instructions.push_back(marker(scopes_[variable], value, place_at(offset)));
}

void ScopeTracker::keep_until_exit(Block& block, ScopeId outer, const Table<core::VariableId, Value>& values) {
  if (level_ != DebugLevel::AllVariables) return;
  // After the last call, a marker would take it out of tail position.
  std::vector<Instruction>& instructions = block.instructions;
  auto last = std::ranges::find_last_if(instructions, &Instruction::is_call).begin();
  ScopeId scope = last == instructions.end() ? current : tables_.places[last->place].scope;
  std::vector<Instruction> markers;
  for (int count = 0; count < most_kept && variables_.contains(scope) && (!outer || scope > outer); ++count) {
    const core::VariableId variable = variables_[scope];
    const auto is_reference = [&](TypeId slot) { return program_.layouts.is_reference(slot); };
    if (!source_.variables[variable].is_mutable &&
        std::ranges::any_of(program_.layouts.slots(tables_.scopes[scope].type), is_reference)) {
      markers.push_back(marker(scope, values[variable], {}));
    }
    scope = tables_.scopes[scope].parent;
  }
  instructions.insert_range(last, markers);
}

// A scope is made after its parent.
ScopeId ScopeTracker::common(ScopeId first, ScopeId second) const {
  while (first != second) {
    ScopeId& inner = first > second ? first : second;
    inner = tables_.scopes[inner].parent;
  }
  return first;
}

}  // namespace xo::mir
