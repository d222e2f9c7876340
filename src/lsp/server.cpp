// Messages, the life of a session, and diagnostics.
#include "lsp/server.hpp"

#include <exception>

#include "base/text.hpp"
#include "lsp/session.hpp"
#include "project/paths.hpp"

namespace xo::lsp {
namespace {

using enum Refusal::Code;

constexpr auto capabilities = R"({
  "positionEncoding": "utf-16",
  "textDocumentSync": {"openClose": true, "change": 2, "save": true},
  "hoverProvider": true,
  "definitionProvider": true,
  "referencesProvider": true,
  "documentHighlightProvider": true,
  "renameProvider": {"prepareProvider": true},
  "completionProvider": {"triggerCharacters": [".", "/"]},
  "signatureHelpProvider": {"triggerCharacters": ["(", ",", ":"]},
  "documentSymbolProvider": true,
  "workspaceSymbolProvider": true,
  "documentFormattingProvider": true,
  "codeActionProvider": {"codeActionKinds": ["quickfix"]}
})";

constexpr auto file_watchers = R"({"registrations": [{
  "id": "files", "method": "workspace/didChangeWatchedFiles",
  "registerOptions": {"watchers": [{"globPattern": "**/*.{gleam,xo,toml}"}]}
}]})";

}  // namespace

Server::Server(Host host) : session_(std::make_unique<Session>(std::move(host))) {}

Server::~Server() = default;

std::optional<int> Server::receive(std::string_view message) {
  return session_->receive(message);
}

void Server::catch_up() {
  session_->catch_up();
}

void Session::send(Json message) const {
  message["jsonrpc"] = "2.0";
  host_.send(message.dump(-1, ' ', false, Json::error_handler_t::replace));
}

std::optional<int> Session::receive(std::string_view text) {
  texts_.clear();
  const Json message = Json::parse(text, nullptr, false);
  const Json id = message.is_object() ? message.value("id", Json()) : Json();
  const auto refuse = [&](Refusal::Code code, const std::string& reason) {
    if (!id.is_null() || !message.is_object()) send({{"id", id}, {"error", {{"code", code}, {"message", reason}}}});
  };
  try {
    if (!message.is_object())
      throw Refusal{message.is_discarded() ? ParseError : InvalidRequest, "this is no JSON object"};
    // It answers a request of the server's.
    if (!message.contains("method")) return std::nullopt;
    const std::string method = message["method"];
    const Json parameters = message.value("params", Json::object());
    if (method == "exit") return phase_ == Phase::ShutDown ? 0 : 1;
    if (!id.is_null()) send({{"id", id}, {"result", answer(method, parameters)}});
    if (id.is_null() && phase_ == Phase::Running) take_notice(method, parameters);
  } catch (const Refusal& refusal) {
    refuse(refusal.code, refusal.message);
  } catch (const Json::exception& error) {
    refuse(InvalidParameters, error.what());
  } catch (const std::exception& error) {
    recover(error.what());
    refuse(InternalError, error.what());
  }
  return std::nullopt;
}

// After a bug, what was being checked cannot be trusted. It is loaded again when it is next needed.
void Session::recover(const std::string& reason) {
  projects_.clear();
  send({{"method", "window/logMessage"}, {"params", {{"type", 1}, {"message", concat("a bug in xo: ", reason)}}}});
}

Json Session::answer(const std::string& method, const Json& parameters) {
  static const std::map<std::string_view, Json (Session::*)(const Json&)> methods{
      {"textDocument/codeAction", &Session::code_actions},
      {"textDocument/completion", &Session::completion},
      {"textDocument/definition", &Session::definition},
      {"textDocument/documentHighlight", &Session::highlights},
      {"textDocument/documentSymbol", &Session::document_symbols},
      {"textDocument/formatting", &Session::formatting},
      {"textDocument/hover", &Session::hover},
      {"textDocument/prepareRename", &Session::prepare_rename},
      {"textDocument/references", &Session::references},
      {"textDocument/rename", &Session::rename},
      {"textDocument/signatureHelp", &Session::signature_help},
      {"workspace/symbol", &Session::workspace_symbols},
  };
  if (method == "initialize" && phase_ == Phase::Starting) return initialise(parameters);
  if (phase_ == Phase::Starting) throw Refusal{NotInitialised, "`initialize` comes first"};
  if (phase_ == Phase::ShutDown) throw Refusal{InvalidRequest, "the server has been shut down"};
  if (method == "shutdown") {
    phase_ = Phase::ShutDown;
    return nullptr;
  }
  const auto found = methods.find(method);
  if (found == methods.end()) throw Refusal{MethodNotFound, concat("there is no method `", method, '`')};
  // These must not miss a file that has changed behind the editor's back.
  is_stale_ |= found->second == &Session::rename || found->second == &Session::references;
  apply_edits();
  return (this->*found->second)(parameters);
}

Json Session::initialise(const Json& parameters) {
  client_ = parameters;
  phase_ = Phase::Running;
  return {{"capabilities", Json::parse(capabilities)}, {"serverInfo", {{"name", "xo"}, {"version", host_.version}}}};
}

void Session::watch_files() const {
  if (client_.value("/capabilities/workspace/didChangeWatchedFiles/dynamicRegistration"_json_pointer, false))
    send({{"id", "files"}, {"method", "client/registerCapability"}, {"params", Json::parse(file_watchers)}});
}

void Session::take_notice(const std::string& method, const Json& parameters) {
  if (method == "initialized") {
    watch_files();
    const Json uri = client_.value("rootUri", Json());
    const std::string root = project::as_prefix(uri.is_string() ? documents_.path_of(uri.get<std::string>()) : "");
    if (!root.empty()) projects_.add_root(root);
    return projects_.open(root);
  }
  if (method == "workspace/didChangeWatchedFiles" || method == "textDocument/didSave") is_stale_ = true;
  if (!method.starts_with("textDocument/did")) return;
  const Json& document = parameters.at("textDocument");
  const std::string path = path_in(parameters);
  if (method == "textDocument/didOpen") {
    documents_.open(path, document.at("uri"), document.at("text"), document.at("version"));
    opened_.insert(path);
    is_stale_ = true;
  } else if (method == "textDocument/didChange" && documents_.is_open(path)) {
    documents_.change(path, parameters.at("contentChanges"), document.at("version"));
    edited_.insert(path);
  } else if (method == "textDocument/didClose") {
    documents_.close(path);
    is_stale_ = true;
  }
}

void Session::apply_edits() {
  const bool is_stale = std::exchange(is_stale_, false);
  for (query::LiveProject& project : projects_.all()) {
    if (is_stale) project.refresh();
    for (const std::string& path : edited_) project.update(path);
  }
  opened_.merge(edited_);
  edited_.clear();
  for (const std::string& path : opened_) {
    if (project::dialect_of(path) && documents_.is_open(path) && !is_library_copy(path)) projects_.of(path).add(path);
  }
}

void Session::catch_up() {
  if (phase_ != Phase::Running) return;
  texts_.clear();
  std::set<std::string> paths;
  try {
    apply_edits();
    for (query::LiveProject& project : projects_.all()) paths.merge(project.take_checked_files());
    paths.insert(opened_.begin(), opened_.end());
    for (const std::string& path : paths) publish(path);
  } catch (const std::exception& error) {
    recover(error.what());
  }
  edited_.clear();
  opened_.clear();
}

// A file that has just been opened or edited gets an answer, even if that is the same as before.
void Session::publish(const std::string& path) {
  if (!path.starts_with('/') || is_library_copy(path)) return;
  Json diagnostics = Json::array();
  for (const query::Problem& problem : projects_.of(path).problems_of(path)) diagnostics.push_back(diagnostic(problem));
  const auto earlier = published_.find(path);
  if (!opened_.contains(path) && diagnostics == (earlier == published_.end() ? Json::array() : earlier->second)) return;
  Json parameters{{"uri", documents_.uri_of(path)}, {"diagnostics", diagnostics}};
  if (documents_.is_open(path)) parameters["version"] = documents_.version_of(path);
  send({{"method", "textDocument/publishDiagnostics"}, {"params", std::move(parameters)}});
  published_.erase(path);
  if (!diagnostics.empty()) published_[path] = std::move(diagnostics);
}

}  // namespace xo::lsp
