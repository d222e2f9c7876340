#include "wasm-backend/bindings/pieces.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <ranges>
#include <utility>
#include <vector>

#include "base/bug.hpp"
#include "base/text.hpp"
#include "wasm-backend/bindings/host_files.hpp"
#include "wasm-backend/bindings/javascript.hpp"

namespace xo::wasm {
namespace {

// Each after those that it imports.
constexpr std::array<std::string_view, 15> files{"instance", "engine",  "parts",      "messages", "calls",
                                                 "scalars",  "sized",   "composites", "handles",  "dynamic",
                                                 "official", "objects", "system",     "game",     "access"};

struct Piece {
  std::string text;
  bool is_needed = false;
};

std::string without_doc_comments(std::string_view source) {
  std::string code;
  for (size_t start = 0; (start = source.find("/**")) != std::string_view::npos;) {
    code += source.substr(0, start);
    source.remove_prefix(source.find("*/", start) + 2);
    if (source.starts_with(' ')) source.remove_prefix(1);
  }
  return code += source;
}

void split_into_pieces(const std::string& code, std::vector<Piece>& pieces) {
  for (auto range : std::views::split(code, '\n')) {
    std::string_view line(range);
    size_t start = line.find_first_not_of(' ');
    if (start == std::string_view::npos || line.substr(start).starts_with("//")) continue;
    if (std::isalpha(static_cast<unsigned char>(line[0])) != 0) pieces.emplace_back();
    append(pieces.back().text, line.substr(line.starts_with("export ") ? 7 : 0), '\n');
  }
}

}  // namespace

std::string pieces_for(std::string_view code) {
  std::vector<Piece> pieces;
  for (std::string_view file : files)
    split_into_pieces(without_doc_comments(host_file(concat("bindings/", file, ".js"))), pieces);
  std::map<std::string_view, Piece*> by_name;
  for (Piece& piece : pieces) {
    std::vector<std::string_view> head = identifiers_in(std::string_view(piece.text).substr(0, piece.text.find('\n')));
    if (head[0] != "import" && !by_name.emplace(head[head[0] == "async" ? 2 : 1], &piece).second)
      bug("two pieces of the bindings have one name");
  }

  for (std::vector<std::string_view> wanted = identifiers_in(code); !wanted.empty();) {
    auto found = by_name.find(wanted.back());
    wanted.pop_back();
    if (found != by_name.end() && !std::exchange(found->second->is_needed, true))
      wanted.append_range(identifiers_in(found->second->text));
  }
  return join(pieces, "", [](const Piece& piece) { return piece.is_needed ? piece.text : ""; });
}

}  // namespace xo::wasm
