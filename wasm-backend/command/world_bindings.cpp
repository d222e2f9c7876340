#include "wasm-backend/command/world_bindings.hpp"

#include <filesystem>

#include "base/text.hpp"
#include "wasm-backend/component/gleam_bindings.hpp"
#include "wasm-backend/component/gleam_names.hpp"
#include "wit/read.hpp"

namespace xo::wasm {

void write_world_bindings(cli::Session& session) {
  const cli::Arguments& arguments = session.arguments();
  const std::optional<wit::Model> model = wit::read(session.context(), session.files(), arguments.wit_path);
  session.end_phase("load");
  if (!model) return;
  const wit::Package& package = (*model)[model->root];
  const bool has_world = !package.worlds.empty() || !arguments.world_name.empty();
  const wit::WorldId id =
      has_world ? wit::select_world(session.context(), *model, arguments.world_name) : wit::WorldId();
  if (session.failed()) return;
  const std::string text = write_gleam_bindings(*model, id ? (*model)[id] : importing_world(*model));

  std::string path = arguments.output_path;
  if (path.empty()) return session.write_output(text);
  if (path.ends_with('/')) append(path, value_name(id ? (*model)[id].name : package.name), ".gleam");
  // Reading a device or a pipe could wait for ever.
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored) || session.may_replace(path, gleam_bindings_notice))
    session.write_file(path, text);
}

}  // namespace xo::wasm
