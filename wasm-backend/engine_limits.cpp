#include "wasm-backend/engine_limits.hpp"

#include <algorithm>
#include <initializer_list>

#include "base/text.hpp"

namespace xo::wasm {
namespace {

constexpr size_t most_parameters = 1000;
constexpr size_t most_locals = 50'000;
// Engines allow 7,654,321, which leaves room to declare the locals.
constexpr size_t most_code_bytes = 7'000'000;
constexpr size_t most_fields = 10'000;
constexpr size_t most_entities = 1'000'000;
constexpr size_t most_links = 100'000;

struct Need {
  size_t count;
  size_t limit;
  std::string_view what;
};

// Reports the first need that is not met.
void check(Context& context, Location location, std::string_view subject, std::string_view hint,
           std::initializer_list<Need> needs) {
  const auto* unmet = std::ranges::find_if(needs, [](const Need& need) { return need.count > need.limit; });
  if (unmet == needs.end()) return;
  Diagnostic& error =
      context.diagnostics.report(xo::Code::TooLargeForWasm, location, concat(subject, " is too large for WebAssembly"));
  error.notes.push_back(concat("It needs ", unmet->count, ' ', unmet->what, ", and engines allow ", unmet->limit, '.'));
  error.hint = hint;
}

// Each index that is still to be inserted is below `most_entities`, and so takes at most three bytes.
size_t linked_size(const Code& code) {
  return code.bytes().size() + (3 * code.references().size());
}

size_t widest(const Signature& signature) {
  return std::max(signature.parameters.size(), signature.results.size());
}

}  // namespace

void check_function_limits(Context& context, const core::FunctionInfo& source, size_t parameters,
                           const Module::Function& written) {
  check(context, source.location, concat('`', source.name, '`'),
        "split it into smaller functions, or gather its values in a list or a record",
        {{parameters, most_parameters, "machine words of parameters and captures"},
         {parameters + written.locals.size(), most_locals, "local variables"},
         {linked_size(written.body), most_code_bytes, "bytes of code"}});
}

void check_module_limits(Context& context, const Module& module, const Part& part) {
  size_t words = 0;
  size_t fields = 0;
  for (const auto& [signature, index] : module.signatures) words = std::max(words, widest(signature));
  for (const HeapType& type : module.heap_types) {
    words = std::max(words, widest(type.signature));
    fields = std::max(fields, type.fields.size());
  }
  auto defined = [&](Entity::Kind kind) {
    return static_cast<size_t>(std::ranges::count(part.definitions, kind, &Entity::kind));
  };
  check(context, {}, "the program", "keep large data in a string, a bit array or a file",
        {{words, most_parameters, "machine words of parameters for one type of function"},
         {fields, most_fields, "machine words in one record or tuple, with --gc"},
         {module.longest_constant_array, most_fields, "elements in one constant array, with --gc"},
         {defined(Entity::Kind::Global), most_entities, "globals, which with --gc include each cell of a constant"},
         {module.prepare ? linked_size(module.functions[module.prepare].body) : 0, most_code_bytes,
          "bytes of code to set up its strings, with --gc"},
         {defined(Entity::Kind::Function), most_entities, "functions"},
         {module.heap_types.size() + module.signatures.size(), most_entities, "types"},
         {part.imports.size(), most_links, "imports"},
         {part.exports.size(), most_links, "exports"}});
}

}  // namespace xo::wasm
