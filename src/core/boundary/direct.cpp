#include "core/boundary/direct.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "core/builder.hpp"
#include "core/interface.hpp"

namespace xo::core {
namespace {

constexpr size_t most_crossing_types = 10'000;

void add_host_closure(Context& context, Program& program, TypeId type, const RequestInstance& request) {
  if (std::ranges::contains(program.types.variants(type), host_closure, &Variant::name)) return;
  const TypeId external = program.types.intern(TypeKind::External, {});
  const TypeList& signature = program.types[type].arguments;
  Builder call(program, context.symbols);
  call.parameter(external, context.symbols.intern("closure"));
  for (const TypeId parameter : signature.first(signature.size() - 1)) call.parameter(parameter);
  call.function.result = signature.back();
  call.function.info = {.name = "host.call", .import = Import{std::string(support_module), "call"}, .is_runtime = true};
  const FunctionId code = request(program.functions.add(std::move(call.function)));
  program.types.variants(type).push_back({std::string(host_closure), {external}, code});
}

// Gives the reason if it cannot be done.
std::string open_to_host(Context& context, Program& program, const Function& function, const RequestInstance& request) {
  Types& types = program.types;
  const TypeId signature = signature_of(types, function);
  if (types[signature].is_generic)
    return "It is generic. Annotate it with concrete types, or export a function that uses it at some.";
  std::set<TypeId> seen;
  for (std::vector<TypeId> pending(types[signature].arguments.begin(), types[signature].arguments.end());
       !pending.empty();) {
    const TypeId type = pending.back();
    pending.pop_back();
    if (!shows_parts(types, type) || !seen.insert(type).second) continue;
    if (seen.size() > most_crossing_types) return "Its types have ever larger types, or more than 10,000 parts.";
    if (types[type].kind == TypeKind::Function) {
      pending.append_range(types[type].arguments);
    } else {
      for (const Variant& variant : types.variants(type)) pending.append_range(variant.fields);
    }
  }
  for (const TypeId type : seen) {
    if (types[type].kind == TypeKind::Function) add_host_closure(context, program, type, request);
  }
  return "";
}

}  // namespace

bool shows_parts(const Types& types, TypeId type) {
  if (types[type].kind != TypeKind::Data) return types.has_variants(type);
  const Definition& definition = types.definition(type);
  return !definition.is_opaque && !definition.variants.empty() && !definition.module.starts_with("xo/internal/");
}

void offer_directly(Context& context, Program& program, const RequestInstance& request) {
  std::erase_if(program.exports, [&](const Export& exported) {
    const Function& function = program.functions[exported.function];
    std::string reason = open_to_host(context, program, function, request);
    if (reason.empty()) return false;
    context.diagnostics
        .report(Code::NotExported, function.info.location, concat('`', exported.name, "` is not exported"))
        .notes.push_back(std::move(reason));
    return true;
  });
}

Function import_directly(Context& context, Program& program, Function import, const RequestInstance& request) {
  if (std::string reason = open_to_host(context, program, import, request); !reason.empty()) {
    context.diagnostics.report(Code::UnsupportedFeature, import.info.location, "a host cannot supply this function")
        .notes.push_back(std::move(reason));
  }
  return import;
}

}  // namespace xo::core
