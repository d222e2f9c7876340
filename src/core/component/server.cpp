#include "core/component/server.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace xo::core {
namespace {

constexpr std::string_view own_http = "xo/http", package_request = "gleam/http/request",
                           package_response = "gleam/http/response";

// What serve_gleam.xo takes the package's types to be.
constexpr std::string_view known_request =
    "Request(method:Method,headers:List(#(String, String)),body:BitArray,scheme:Scheme,host:String,port:Option(Int),"
    "path:String,query:Option(String))";
constexpr std::string_view known_response = "Response(status:Int,headers:List(#(String, String)),body:BitArray)";
constexpr std::string_view known_methods =
    "Get()Post()Head()Put()Delete()Trace()Connect()Options()Patch()Other(:String)";
constexpr std::string_view known_schemes = "Http()Https()";

bool is_named(const Types& types, TypeId type, std::string_view module, std::string_view name) {
  return types[type].kind == TypeKind::Data && types.definition(type).module == module &&
         types.definition(type).name == name;
}

std::string outline_of(Types& types, TypeId type) {
  std::string text;
  for (const Variant& variant : types.variants(type)) {
    append(text, variant.name, '(');
    for (size_t index = 0; index < variant.fields.size(); ++index)
      append(text, index == 0 ? "" : ",", variant.labels[index], ':', types.show(variant.fields[index]));
    text += ')';
  }
  return text;
}

bool is_known_package(Types& types, TypeId request, TypeId response) {
  if (outline_of(types, request) != known_request || outline_of(types, response) != known_response) return false;
  const TypeList fields = types.variants(request)[0].fields;
  return outline_of(types, fields[0]) == known_methods && outline_of(types, fields[3]) == known_schemes;
}

}  // namespace

std::optional<Server> find_server(Context& context, Program& program, std::span<const Export> exports) {
  const auto found = std::ranges::find(exports, "handle", &Export::name);
  if (found == exports.end()) return std::nullopt;
  Types& types = program.types;
  const Function& handler = program.functions[found->function];
  // A handler that ignores the request, or its body, is generic.
  Substitution substitution;
  const TypeList signature =
      types[types.substitute(signature_of(types, handler), substitution, bit_array_type)].arguments;
  const auto has_own = [&](std::string_view name) {
    return std::ranges::any_of(signature, [&](TypeId type) { return is_named(types, type, own_http, name); });
  };
  const bool is_own = has_own("Request") || has_own("Response");
  const std::string_view request_module = is_own ? own_http : package_request;
  const std::string_view response_module = is_own ? own_http : package_response;
  const bool takes_request = is_named(types, signature[0], request_module, "Request");
  const bool gives_response = is_named(types, signature.back(), response_module, "Response");
  if (!takes_request && !gives_response) return std::nullopt;

  const TypeId given = types[signature_of(types, handler)].arguments[0];
  if (is_own && signature.size() == 2 && types[given].kind == TypeKind::Parameter && gives_response &&
      types[signature[1]].arguments[0] == bit_array_type)
    return Server{found->function, Hook::ServeOwnTypes};

  const auto has_bytes = [&](TypeId type) {
    return types[type].arguments.size() == 1 && types[type].arguments[0] == bit_array_type;
  };
  if (signature.size() != 2 || !takes_request || !gives_response || !std::ranges::all_of(signature, has_bytes)) {
    context.diagnostics
        .report(Code::WorldMismatch, handler.info.location,
                concat("`handle` is `", types.show(signature_of(types, handler)), "`, which is not a server's"))
        .hint = "declare it as `pub fn handle(request: Request(BitArray)) -> Response(BitArray)`";
  } else if (!is_own && !is_known_package(types, signature[0], signature[1])) {
    context.diagnostics
        .report(Code::WorldMismatch, handler.info.location,
                "this version of gleam_http has types that xo does not know")
        .hint = "use version 3 or 4 of it, or the types of `xo/http`";
  }
  return Server{found->function, is_own ? Hook::ServeOwnTypes : Hook::ServePackageTypes};
}

}  // namespace xo::core
