// A server of the Language Server Protocol, 3.17. It does no I/O but through its file system and its client.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/file_system.hpp"
#include "format/format.hpp"
#include "project/project.hpp"

namespace xo::lsp {

struct Host {
  const FileSystem& files;
  // What is the same for every program, such as the search path.
  project::LoadRequest settings;
  std::string version;
  std::function<format::Release()> release;
  // Takes the JSON of one message.
  std::function<void(std::string_view)> send;
  // An editor can only open a file, so a definition in the standard library leads to a copy below this prefix.
  std::string library_directory;
  std::function<void(const std::string& path, std::string_view text)> write_library_file;
};

class Session;

class Server {
 public:
  explicit Server(Host host);
  ~Server();

  // Takes the JSON of one message. Gives the exit status once it is told to exit.
  std::optional<int> receive(std::string_view message);
  // Checks what has been edited, and publishes what it finds. It is for when no message is waiting.
  void catch_up();

 private:
  std::unique_ptr<Session> session_;
};

}  // namespace xo::lsp
