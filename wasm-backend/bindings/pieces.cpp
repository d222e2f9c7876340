#include "wasm-backend/bindings/pieces.hpp"

#include <unordered_set>
#include <vector>

#include "base/text.hpp"
#include "project/runtime_files.hpp"
#include "wasm-backend/bindings/javascript.hpp"

namespace xo::wasm {
namespace {

// In the deferred file, a form feed comes before each name and each text.
std::string text_of_piece(const Piece& piece) {
  if (!piece.text.empty()) return std::string(piece.text);
  const std::string all = project::text_of({"pieces", {}}, "host/");
  const size_t start = all.find(concat('\f', piece.name, '\f')) + piece.name.size() + 2;
  return all.substr(start, all.find('\f', start) - start);
}

}  // namespace

std::string pieces_for(std::string_view code) {
  const std::span<const Piece> pieces = all_pieces();
  const std::vector<std::string_view> identifiers = identifiers_in(code);
  const std::unordered_set<std::string_view> named(identifiers.begin(), identifiers.end());
  std::vector<size_t> wanted;
  for (size_t place = 0; place < pieces.size(); ++place) {
    if (named.contains(pieces[place].name)) wanted.push_back(place);
  }

  std::vector<bool> is_needed(pieces.size());
  while (!wanted.empty()) {
    const size_t place = wanted.back();
    wanted.pop_back();
    if (!is_needed[place]) wanted.append_range(pieces[place].needs);
    is_needed[place] = true;
  }

  std::string text;
  for (size_t place = 0; place < pieces.size(); ++place) {
    if (is_needed[place]) text += text_of_piece(pieces[place]);
  }
  return text;
}

}  // namespace xo::wasm
