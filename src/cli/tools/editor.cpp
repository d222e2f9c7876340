// `lsp`: the language server, on the standard streams.
#include <strings.h>
#include <unistd.h>

#include <charconv>
#include <filesystem>
#include <ranges>

#include "base/text.hpp"
#include "cli/tools/tools.hpp"
#include "driver/requests.hpp"
#include "lsp/server.hpp"
#include "project/locate.hpp"

namespace xo::cli {
namespace {

constexpr std::string_view end_of_head = "\r\n\r\n";
constexpr size_t longest_head = 4096;
// JSON may take six bytes for one.
constexpr size_t longest_message = 8 * project::file_size_limit;

// None if it has none, or too large a one.
std::optional<size_t> content_length(std::string_view head) {
  constexpr std::string_view name = "Content-Length:";
  for (const auto part : std::views::split(head, std::string_view("\r\n"))) {
    std::string_view line(part);
    if (line.size() <= name.size() ||
        strncasecmp(std::string(line).c_str(), std::string(name).c_str(), name.size()) != 0)
      continue;
    line.remove_prefix(std::min(line.size(), line.find_first_not_of(' ', name.size())));
    size_t length = 0;
    const auto outcome = std::from_chars(std::to_address(line.begin()), std::to_address(line.end()), length);
    if (outcome.ec == std::errc() && length <= longest_message) return length;
  }
  return std::nullopt;
}

lsp::Host host_of(Session& session) {
  project::LoadRequest settings = driver::load_request(session.arguments().options);
  std::error_code ignored;
  for (std::string& directory : settings.search_path)
    directory = project::normalised(std::filesystem::absolute(directory, ignored) / "");
  const std::filesystem::path cache =
      user_cache().empty() ? std::filesystem::temp_directory_path(ignored) / "xo" : user_cache();
  return {
      .files = session.files(),
      .settings = std::move(settings),
      .version = XO_VERSION,
      .release = [&] { return release_to_follow(session.arguments()); },
      .send =
          [](std::string_view json) {
            std::ignore = write_all(STDOUT_FILENO, concat("Content-Length: ", json.size(), end_of_head, json));
          },
      .library_directory = project::normalised(std::filesystem::absolute(cache, ignored) / "library-" XO_VERSION "/"),
      .write_library_file =
          [](const std::string& path, std::string_view text) {
            if (Disk().read(path) == text) return;
            // If this fails, the editor says that it cannot open the file.
            std::error_code error;
            std::filesystem::create_directories(std::filesystem::path(path).parent_path(), error);
            std::ignore = write_file(path, text, FileKind::ReadOnly);
          },
  };
}

}  // namespace

void serve_editor(Session& session) {
  lsp::Server server(host_of(session));
  std::string input;
  for (;;) {
    const size_t head = input.find(end_of_head);
    const std::optional<size_t> length =
        head == std::string::npos ? std::nullopt : content_length(input.substr(0, head));
    if (!length && (head != std::string::npos || input.size() > longest_head)) {
      session.report(Code::Usage, "a message has no valid `Content-Length`").hint = "`lsp` is for an editor to start";
      return;
    }
    if (length && input.size() >= head + end_of_head.size() + *length) {
      const std::optional<int> status =
          server.receive(std::string_view(input).substr(head + end_of_head.size(), *length));
      if (status && *status != 0) session.fail();
      if (status) return;
      input.erase(0, head + end_of_head.size() + *length);
      continue;
    }
    if (input.empty()) server.catch_up();
    if (!read_some(STDIN_FILENO, input)) return session.fail();
  }
}

}  // namespace xo::cli
