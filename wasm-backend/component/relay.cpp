#include "wasm-backend/component/relay.hpp"

#include <algorithm>
#include <string>

namespace xo::wasm {
namespace {

Signature target_of(const Relay& relay) {
  Signature target = relay.signature;
  if (relay.choices > 0) target.parameters.pop_back();
  return target;
}

size_t places_of(const Relay& relay) {
  return std::max<size_t>(relay.choices, 1);
}

}  // namespace

std::vector<uint8_t> relay_module(std::span<const Relay> relays) {
  Module module;
  Part part;
  size_t place = 0;
  for (const Relay& relay : relays) {
    Code body;
    for (uint32_t index = 0; index < relay.signature.parameters.size(); ++index) body.get(index);
    body.i32(static_cast<int64_t>(place));
    if (relay.choices > 0) body.op(Opcode::I32Add);
    body.op(Opcode::CallIndirect, module.signature_index(target_of(relay))).byte(0);
    const Entity function =
        Entity::of(module.functions.add({.signature = module.signature_index(relay.signature), .body = body}));
    part.exports.push_back({std::to_string(part.definitions.size()), function});
    part.definitions.push_back(function);
    place += places_of(relay);
  }
  module.table.emplace(place);
  part.definitions.push_back({Entity::Kind::Table});
  part.exports.push_back({std::string(relay_table), {Entity::Kind::Table}});
  return encode(module, part, false).bytes;
}

std::vector<uint8_t> filling_module(std::span<const Relay> relays, bool has_start) {
  Module module;
  Part part;
  const auto import = [&](const Signature& signature, std::string name) {
    const FunctionRef function = module.functions.add({.signature = module.signature_index(signature)});
    part.imports.emplace_back(Entity::of(function), ImportName{"", std::move(name)});
    return function;
  };
  std::vector<FunctionRef>& table = module.table.emplace();
  for (const Relay& relay : relays) {
    for (size_t choice = 0; choice < places_of(relay); ++choice) {
      part.closures.push_back(table.size());
      table.push_back(import(target_of(relay), std::to_string(table.size())));
    }
  }
  if (!table.empty()) part.imports.emplace_back(Entity{Entity::Kind::Table}, ImportName{"", std::string(relay_table)});
  if (has_start) part.start = import({}, std::string(relay_start));
  return encode(module, part, false).bytes;
}

}  // namespace xo::wasm
