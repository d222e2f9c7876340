#include "project/bundled.hpp"

#include <algorithm>
#include <array>

#include "project/paths.hpp"

namespace xo::project {
namespace {

// Which code a project for JavaScript uses: see `needs_own_javascript`.
enum class OnJavaScript : uint8_t { Polyfill, OwnFile };

struct BundledPackage {
  std::string_view name;
  // Its modules are this one and those below it.
  std::string_view module;
  // Its Erlang modules and JavaScript files, without their folders or extensions.
  std::array<std::string_view, 2> foreign;
  OnJavaScript on_javascript = OnJavaScript::Polyfill;
};

constexpr std::array bundled_packages = std::to_array<BundledPackage>({
    {"argv", "argv", {"argv_ffi"}},
    {"envoy", "envoy", {"envoy_ffi"}},
    {"exception", "exception", {"exception_ffi"}},
    {"exercism_test_runner", "exercism", {"exercism_test_runner_ffi"}},
    {"filepath", "filepath", {"filepath_ffi"}},
    {"gleam_crypto", "gleam/crypto", {"gleam_crypto_ffi"}},
    {"gleam_erlang", "gleam/erlang", {"gleam_erlang_ffi"}},
    {"gleam_json", "gleam/json", {"gleam_json_ffi"}, OnJavaScript::OwnFile},
    {"gleam_otp", "gleam/otp", {"gleam_otp_external"}},
    {"gleam_regexp", "gleam/regexp", {"gleam_regexp_ffi"}, OnJavaScript::OwnFile},
    {"gleam_time", "gleam/time", {"gleam_time_ffi"}},
    {"gleam_stdlib", "gleam", {"gleam_stdlib"}},
    {"glearray", "glearray", {"glearray_ffi"}, OnJavaScript::OwnFile},
    {"gleeunit", "gleeunit", {"gleeunit_ffi"}},
    {"glexer", "glexer", {"glexer_ffi", "glexer.ffi"}},
    {"glisten", "glisten", {"glisten_tcp_ffi", "glisten_ssl_ffi"}},
    {"houdini", "houdini", {"houdini_ffi", "houdini.ffi"}},
    {"pog", "pog", {"pog_ffi"}, OnJavaScript::OwnFile},
    {"prng", "prng", {"prng_ffi"}},
    {"simplifile", "simplifile", {"simplifile_erl"}},
    {"splitter", "splitter", {"splitter_ffi"}},
    {"term_size", "term_size", {"term_size_ffi"}},
});

// The first that fits, so `gleam` comes after the packages below it.
const BundledPackage* owner_of(std::string_view module) {
  for (const BundledPackage& package : bundled_packages) {
    if (module == package.module || (module.starts_with(package.module) && module[package.module.size()] == '/'))
      return &package;
  }
  return nullptr;
}

bool names_foreign_code(const ast::Module& module, const BundledPackage& package) {
  const auto is_its = [&](const ast::External& external) {
    const std::string_view stem =
        external.target == ast::Target::JavaScript ? without_extension(last_part(external.module)) : external.module;
    return !stem.empty() && std::ranges::contains(package.foreign, stem);
  };
  return std::ranges::any_of(module.functions, [&](const ast::Function& function) {
    return std::ranges::any_of(function.attributes.externals, is_its);
  });
}

bool has_foreign_code(const ast::Module& module) {
  return std::ranges::any_of(module.functions, [](const auto& each) { return !each.attributes.externals.empty(); }) ||
         std::ranges::any_of(module.types, [](const ast::CustomType& type) { return type.variants.empty(); });
}

}  // namespace

bool is_from_bundled_package(std::string_view name, const ast::Module& module, Provenance provenance) {
  const BundledPackage* owner = owner_of(name);
  if (owner == nullptr) return false;
  switch (provenance.kind) {
    case Provenance::Kind::BesideEntry: return false;
    case Provenance::Kind::SearchPath: return names_foreign_code(module, *owner);
    case Provenance::Kind::OtherPackage: return provenance.package == owner->name && names_foreign_code(module, *owner);
    case Provenance::Kind::HexPackage: return provenance.package == owner->name && has_foreign_code(module);
  }
  return false;
}

bool needs_own_javascript(std::string_view module) {
  const BundledPackage* owner = owner_of(module);
  return owner != nullptr && owner->on_javascript == OnJavaScript::OwnFile;
}

bool is_copy_of_bundled_module(std::string_view name, const ast::Module& module) {
  const BundledPackage* owner = owner_of(name);
  return owner != nullptr && names_foreign_code(module, *owner);
}

bool is_built_in_package(std::string_view module, std::string_view package) {
  if (module.starts_with("xo/")) return package == "xo" || package == "xo_game";
  const BundledPackage* owner = owner_of(module);
  return owner != nullptr && owner->name == package;
}

}  // namespace xo::project
