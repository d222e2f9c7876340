#include "bytecode/image_builder.hpp"

#include <algorithm>

#include "base/hash.hpp"

namespace xo::bytecode {

ShapeId ImageBuilder::extend(ShapeId shape, bool is_reference) {
  ShapeId& known = extensions_[pair_key(shape.index, is_reference)];
  if (known) return known;
  Shape longer = image.shapes[shape];
  ++longer.size;
  return known = image.shapes.add(is_reference ? Shape{longer.size, longer.size, shape} : longer);
}

Word ImageBuilder::add_cell(ShapeId shape, Word tag, std::span<const Word> fields) {
  std::vector words{header(shape, tag)};
  words.append_range(fields);
  Word& number = cell_numbers_[std::string(reinterpret_cast<const char*>(words.data()), words.size() * sizeof(Word))];
  if (number != 0) return number;
  cell_offsets_.push_back(image.data.size());
  image.data.append_range(words);
  return number = reference_mark + cell_offsets_.size();
}

Word ImageBuilder::add_buffer(std::string_view content) {
  std::vector<Word> fields(words_in_buffer(content.size()) - 1);
  fields[0] = content.size();
  std::ranges::copy(content, reinterpret_cast<char*>(fields.data() + 1));
  return add_cell(bytes_shape, content.size(), fields);
}

Word ImageBuilder::add_site(Site site) {
  const auto [entry, is_new] = site_numbers_.try_emplace(pair_key(site.file.index, site.line), image.sites.size() + 1);
  if (is_new) image.sites.push_back(site);
  return entry->second;
}

Word ImageBuilder::add_global(Global global) {
  image.globals.push_back(global);
  return image.globals.size() - 1;
}

}  // namespace xo::bytecode
