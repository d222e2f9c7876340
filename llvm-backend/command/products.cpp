#include "llvm-backend/command/products.hpp"

#include <unistd.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/text.hpp"
#include "c_abi/c_interface.hpp"
#include "llvm-backend/archive.hpp"
#include "llvm-backend/command/link.hpp"
#include "llvm-backend/partition.hpp"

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

struct Products::Compiled {
  driver::Outcome outcome;
  c_abi::CInterface symbols;
  Partition partition;
};

struct Products::Fault {
  Code code;
  std::string message;
  std::string findings;
};

Products::Products(cli::Session& session, const Settings& settings)
    : session_(session),
      settings_(settings),
      cache_(session.arguments().options.project_directory.value_or(session.arguments().options.entry_path)) {}

Products::~Products() = default;

bool Products::compile(bool may_cut) {
  const driver::Options& options = session_.arguments().options;
  const RecordingFiles files(session_.files(), inputs_);
  const driver::Compilation usual = session_.compilation();
  const driver::Outcome outcome = driver::compile({usual.context, files, options, usual.phase_ended});
  if (session_.failed()) return false;
  compiled_ = std::make_unique<Compiled>(
      outcome, c_abi::CInterface(*outcome.interface, *outcome.program, session_.arguments().program_name()));
  header_ = outcome.program->is_library ? compiled_->symbols.header() : "";
  is_game_ = outcome.interface->game.has_value();
  libraries_ = compiled_->symbols.libraries(session_.context().sources);
  const bool is_described = !options.debug && !outcome.program->is_library;
  compiled_->partition = partition(*outcome.program, compiled_->symbols, options.level, may_cut && is_described);
  const std::string rest = is_described ? "" : digest(encode({request_key(), inputs_, header_}));
  parts_.clear();
  for (const Partition::Part& part : compiled_->partition.parts)
    parts_.push_back(digest(encode({part.digest, rest, cli::compiler_build(), settings_.target, options.level})));
  session_.end_phase("partition");
  return true;
}

std::expected<std::unique_ptr<NativeModule>, Products::Fault> Products::optimised_module(uint32_t part,
                                                                                         bool is_alone) const {
  const auto timed = [&](std::string_view phase, auto outcome) {
    if (is_alone) session_.end_phase(phase);
    return outcome;
  };
  const OptLevel level = session_.arguments().options.level;
  const Source source{session_.context(), *compiled_->outcome.program, compiled_->symbols, compiled_->partition};
  auto module = timed("emit", std::make_unique<NativeModule>(source, part, settings_.target, level));
  if (const Result<> valid = timed("verify", module->verify()); !valid)
    return std::unexpected(Fault{Code::LlvmVerifyEmit, "xo made invalid LLVM IR", valid.error()});
  if (level == OptLevel::O0) return module;
  if (const Result<> done = timed("optimise", module->optimise()); !done)
    return std::unexpected(Fault{Code::LlvmOpt, "LLVM could not optimise the program", done.error()});
  if (const Result<> valid = timed("verify", module->verify()); !valid)
    return std::unexpected(Fault{Code::LlvmVerifyOpt, "LLVM's passes made invalid IR", valid.error()});
  return module;
}

void Products::report(const Fault& fault) {
  session_.report_bug(fault.code, fault.message).notes.push_back(fault.findings);
}

std::optional<std::string> Products::listing() {
  if (!compile(false)) return std::nullopt;
  const auto module = optimised_module(root_part, true);
  if (module) return (*module)->to_text();
  report(module.error());
  return std::nullopt;
}

// The warnings are kept as they were shown, so their form is part of the key.
std::string Products::request_key() const {
  const cli::Arguments& arguments = session_.arguments();
  const auto& [target, entry, further, search_path, level, simplifies, overflow, library, game, stands_alone,
               check_leaks, debug, verify, stage, json, project, goal, test_filter, list_missing, world] =
      arguments.options;
  std::error_code ignored;
  return encode({"request", cli::compiler_build(), fs::current_path(ignored).string(), settings_.target,
                 target.has_threads, entry, search_path, level, overflow, library, stands_alone, check_leaks, debug,
                 verify, project.value_or("none"), goal, test_filter, arguments.message_format, arguments.color});
}

// A request's entry lists the files that it read. If none has changed, nothing has to be parsed.
bool Products::recall_parts() {
  const std::optional<std::string> entry = cache_.find(request_key());
  if (!entry) return false;
  const Json record = Json::from_cbor(*entry);
  for (const auto& [path, known] : record["inputs"].items()) {
    const FileSystem& files = session_.files();
    if (known != (path.ends_with('/') ? digest_of(files.list(path)) : digest_of(files.read(path)))) return false;
  }
  parts_ = record["parts"];
  header_ = record["header"];
  is_game_ = record["game"];
  libraries_ = record["libraries"];
  std::ignore = cli::write_all(STDERR_FILENO, record["warnings"].get<std::string>());
  session_.end_phase("cache");
  return true;
}

bool Products::find_parts() {
  if (!parts_.empty() || recall_parts()) return true;
  if (!compile(true)) return false;
  cache_.store(request_key(), encode({{"inputs", inputs_},
                                      {"parts", parts_},
                                      {"header", header_},
                                      {"game", is_game_},
                                      {"libraries", libraries_},
                                      {"warnings", session_.pending_messages()}}));
  session_.end_phase("cache");
  return true;
}

// Fills in the objects that are empty. The largest parts go first, so that no core is left with one at the end.
bool Products::generate(std::vector<std::string>& objects) {
  std::vector<uint32_t> missing;
  for (uint32_t part = 0; part < objects.size(); ++part) {
    if (objects[part].empty()) missing.push_back(part);
  }
  if (missing.empty()) return true;
  std::ranges::stable_sort(missing, std::greater(),
                           [&](uint32_t part) { return compiled_->partition.parts[part].extent; });
  std::vector<std::optional<Fault>> faults(missing.size());
  for_each_in_parallel(missing.size(), [&](size_t index) {
    const auto module = optimised_module(missing[index], missing.size() == 1);
    if (!module) return void(faults[index] = module.error());
    Result<std::string> object = (*module)->to_object();
    if (!object) return void(faults[index] = {Code::InternalError, "LLVM could not generate code", object.error()});
    objects[missing[index]] = std::move(*object);
  });
  session_.end_phase("generate code");
  if (const auto fault = std::ranges::find_if(faults, &std::optional<Fault>::has_value); fault != faults.end()) {
    report(fault->value());
    return false;
  }
  for (const uint32_t part : missing) cache_.store(parts_[part], objects[part]);
  cache_.trim();
  return true;
}

std::optional<std::vector<std::string>> Products::objects() {
  if (!find_parts()) return std::nullopt;
  const auto recall = [&] {
    std::vector<std::string> known;
    known.reserve(parts_.size());
    for (const std::string& key : parts_) known.push_back(cache_.find(key).value_or(""));
    return known;
  };
  std::vector<std::string> objects = recall();
  if (!compiled_ && std::ranges::contains(objects, "")) {
    if (!compile(true)) return std::nullopt;
    session_.drop_pending_messages();
    // The sources may have changed since they were compared.
    objects = recall();
  }
  return generate(objects) ? std::optional(std::move(objects)) : std::nullopt;
}

std::optional<std::string> Products::executable() {
  if (!find_parts()) return std::nullopt;
  const std::optional<Linker> linker = Linker::find(session_, settings_);
  if (!linker) return std::nullopt;
  const auto key = [&] { return encode({"executable", parts_, linker->identity()}); };
  // The cache cannot tell when another library changes.
  const bool is_cached = libraries_.empty();
  if (std::optional<std::string> known = is_cached ? cache_.find(key()) : std::nullopt) return known;
  std::optional<std::string> linked =
      objects().and_then([&](const std::vector<std::string>& code) { return linker->link(code, libraries_); });
  if (linked && is_cached) {
    cache_.store(key(), *linked);
    cache_.trim();
  }
  return linked;
}

std::optional<std::string> Products::archive() {
  const std::optional<Linker> linker = Linker::find(session_, settings_);
  const std::optional<std::vector<std::string>> code = linker ? objects() : std::nullopt;
  if (!linker || !code) return std::nullopt;
  Result<std::string> made = make_archive((*code)[root_part], linker->runtime());
  if (made) return std::move(*made);
  session_.report(Code::CannotLink, "xo's runtime is not an archive").notes.push_back(made.error());
  return std::nullopt;
}

}  // namespace xo::native
