// The server's state, and a function for each of the protocol's methods.
#pragma once

#include <map>
#include <set>
#include <string>

#include "lsp/documents.hpp"
#include "lsp/projects.hpp"
#include "lsp/server.hpp"

namespace xo::lsp {

// Thrown to answer a request with an error.
struct Refusal {
  enum class Code : int32_t {
    ParseError = -32700,
    InvalidRequest = -32600,
    MethodNotFound = -32601,
    InvalidParameters = -32602,
    InternalError = -32603,
    NotInitialised = -32002,
    RequestFailed = -32803,
  };
  Code code;
  std::string message;
};

class Session {
 public:
  explicit Session(Host host)
      : host_(std::move(host)), documents_(host_.files), projects_(documents_, host_.settings) {}

  // server.cpp
  std::optional<int> receive(std::string_view text);
  void catch_up();

 private:
  Json answer(const std::string& method, const Json& parameters);
  void take_notice(const std::string& method, const Json& parameters);
  void send(Json message) const;
  void recover(const std::string& reason);
  Json initialise(const Json& parameters);
  void watch_files() const;
  void apply_edits();
  void publish(const std::string& path);

  // features.cpp
  Json hover(const Json& parameters);
  Json definition(const Json& parameters);
  Json references(const Json& parameters);
  Json highlights(const Json& parameters);
  Json prepare_rename(const Json& parameters);
  Json rename(const Json& parameters);
  Json completion(const Json& parameters);
  Json signature_help(const Json& parameters);
  Json document_symbols(const Json& parameters);
  Json workspace_symbols(const Json& parameters);
  Json formatting(const Json& parameters);
  Json code_actions(const Json& parameters);

  // conversions.cpp
  std::string path_in(const Json& parameters);
  bool is_library_copy(const std::string& path) const;
  query::Request request_at(const std::string& path, const Json& position);
  query::Request request_in(const Json& parameters) {
    return request_at(path_in(parameters), parameters.at("position"));
  }
  std::string file_of(const query::Range& range) const;
  Json range(const query::Range& range);
  Json location(const query::Range& range);
  Json diagnostic(const query::Problem& problem);
  Json workspace_edit(const std::vector<query::Edit>& edits);

  enum class Phase : uint8_t { Starting, Running, ShutDown };

  Host host_;
  Documents documents_;
  Projects projects_;
  Phase phase_ = Phase::Starting;
  Json client_;
  std::set<std::string> edited_;
  std::set<std::string> opened_;
  // Anything on disk may have changed.
  bool is_stale_ = false;
  // What the client has, of the files that have any.
  std::map<std::string, Json> published_;
  // Those that the present message has needed.
  std::map<std::string, Text> texts_;
};

}  // namespace xo::lsp
