#include "llvm-backend/command/products.hpp"

#include <unistd.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/text.hpp"
#include "llvm-backend/archive.hpp"
#include "llvm-backend/c_interface.hpp"
#include "llvm-backend/command/link.hpp"
#include "mir/ir.hpp"

namespace xo::native {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

// CBOR, because paths and messages need not be UTF-8.
std::string encode(const Json& value) {
  std::string bytes;
  Json::to_cbor(value, bytes);
  return bytes;
}

std::string digest_of(const std::expected<std::string, ReadError>& file) {
  if (file) return digest(*file);
  return file.error().missing ? "" : "unreadable";
}

std::string digest_of(const std::expected<std::vector<std::string>, ReadError>& directory) {
  return digest_of(directory.transform([](const auto& names) { return encode(names); }));
}

class RecordingFiles final : public FileSystem {
 public:
  RecordingFiles(const FileSystem& files, std::map<std::string, std::string>& digests)
      : files_(files), digests_(digests) {}

  std::expected<std::string, ReadError> read(const std::string& path) const override {
    auto file = files_.read(path);
    digests_[path] = digest_of(file);
    return file;
  }

  std::expected<std::vector<std::string>, ReadError> list(const std::string& directory) const override {
    auto names = files_.list(directory);
    digests_[directory] = digest_of(names);
    return names;
  }

 private:
  const FileSystem& files_;
  std::map<std::string, std::string>& digests_;
};

}  // namespace

Products::Products(cli::Session& session, const Settings& settings)
    : session_(session),
      settings_(settings),
      cache_(session.arguments().options.project_directory.value_or(session.arguments().options.entry_path)) {}

// Reports LLVM's findings, if there are any.
bool Products::succeeded(const auto& result, std::string_view phase, Code code, const std::string& fault) {
  session_.end_phase(phase);
  if (!result) session_.report_bug(code, fault).notes.push_back(result.error());
  return result.has_value();
}

NativeModule* Products::compile() {
  const driver::Options& options = session_.arguments().options;
  const RecordingFiles files(session_.files(), inputs_);
  const driver::Compilation usual = session_.compilation();
  const driver::Outcome outcome = driver::compile({usual.context, files, options, usual.phase_ended});
  if (session_.failed()) return nullptr;
  const CInterface symbols(*outcome.interface, *outcome.program, session_.arguments().program_name());
  header_ = outcome.program->is_library ? symbols.header() : "";
  is_game_ = outcome.interface->game.has_value();
  libraries_ = symbols.libraries(session_.context().sources);
  module_ = std::make_unique<NativeModule>(settings_.target, options.level);
  module_->emit(session_.context(), *outcome.program, symbols);
  session_.end_phase("emit");
  const bool is_good =
      succeeded(module_->verify(), "verify", Code::LlvmVerifyEmit, "xo made invalid LLVM IR") &&
      (options.level == OptLevel::O0 ||
       (succeeded(module_->optimise(), "optimise", Code::LlvmOpt, "LLVM could not optimise the program") &&
        succeeded(module_->verify(), "verify", Code::LlvmVerifyOpt, "LLVM's passes made invalid IR")));
  return is_good ? module_.get() : nullptr;
}

// The warnings are kept as they were shown, so their form is part of the key.
std::string Products::request_key() const {
  const cli::Arguments& arguments = session_.arguments();
  const auto& [target, entry, further, search_path, level, overflow, library, game, stands_alone, check_leaks, debug,
               verify, stage, json, project, goal, test_filter, list_missing, world] = arguments.options;
  std::error_code ignored;
  return encode({"request", cli::compiler_build(), fs::current_path(ignored).string(), settings_.target,
                 target.has_threads, entry, search_path, level, overflow, library, stands_alone, check_leaks, debug,
                 verify, project.value_or("none"), goal, test_filter, arguments.message_format, arguments.color});
}

// A request's entry lists the files that it read. If none has changed, nothing has to be parsed.
bool Products::recall_ir() {
  const std::optional<std::string> entry = cache_.find(request_key());
  if (!entry) return false;
  const Json record = Json::from_cbor(*entry);
  for (const auto& [path, known] : record["inputs"].items()) {
    const FileSystem& files = session_.files();
    if (known != (path.ends_with('/') ? digest_of(files.list(path)) : digest_of(files.read(path)))) return false;
  }
  ir_ = record["ir"];
  header_ = record["header"];
  is_game_ = record["game"];
  libraries_ = record["libraries"];
  std::ignore = cli::write_all(STDERR_FILENO, record["warnings"].get<std::string>());
  session_.end_phase("cache");
  return true;
}

bool Products::find_ir() {
  if (!ir_.empty() || recall_ir()) return true;
  if (!compile()) return false;
  const std::string bitcode = module_->to_bitcode();
  ir_ = digest(bitcode);
  cache_.store(encode({"ir", ir_}), bitcode);
  cache_.store(request_key(), encode({{"inputs", inputs_},
                                      {"ir", ir_},
                                      {"header", header_},
                                      {"game", is_game_},
                                      {"libraries", libraries_},
                                      {"warnings", session_.pending_messages()}}));
  session_.end_phase("cache");
  return true;
}

NativeModule* Products::module() {
  if (module_) return module_.get();
  if (const std::optional<std::string> bitcode = cache_.find(encode({"ir", ir_}))) {
    module_ = std::make_unique<NativeModule>(settings_.target, session_.arguments().options.level);
    if (module_->read_bitcode(*bitcode)) return module_.get();
  }
  NativeModule* compiled = compile();
  if (!compiled) return nullptr;
  session_.drop_pending_messages();
  // The sources may have changed since they were compared.
  ir_ = digest(compiled->to_bitcode());
  return compiled;
}

std::optional<std::string> Products::cached(const std::string& kind,
                                            const std::function<std::optional<std::string>()>& make) {
  if (!find_ir()) return std::nullopt;
  auto key = [&] { return encode({kind, ir_, cli::compiler_build(), session_.arguments().options.level}); };
  if (std::optional<std::string> known = cache_.find(key())) return known;
  std::optional<std::string> made = make();
  if (made) cache_.store(key(), *made);
  return made;
}

std::optional<std::string> Products::object() {
  return cached("object", [&]() -> std::optional<std::string> {
    if (!module()) return std::nullopt;
    Result<std::string> object = module_->to_object();
    if (!succeeded(object, "generate code", Code::InternalError, "LLVM could not generate code")) return std::nullopt;
    return std::move(*object);
  });
}

std::optional<std::string> Products::executable() {
  if (!find_ir()) return std::nullopt;
  const std::optional<Linker> linker = Linker::find(session_, settings_);
  if (!linker) return std::nullopt;
  auto link = [&] {
    return object().and_then([&](const std::string& bytes) { return linker->link(bytes, libraries_); });
  };
  // The cache cannot tell when another library changes.
  return libraries_.empty() ? cached(encode({"executable", linker->identity()}), link) : link();
}

std::optional<std::string> Products::archive() {
  const std::optional<Linker> linker = Linker::find(session_, settings_);
  const std::optional<std::string> code = linker ? object() : std::nullopt;
  if (!linker || !code) return std::nullopt;
  Result<std::string> made = make_archive(*code, linker->runtime());
  if (made) return std::move(*made);
  session_.report(Code::CannotLink, "xo's runtime is not an archive").notes.push_back(made.error());
  return std::nullopt;
}

}  // namespace xo::native
