// Adds to an image's tables, and gives equal entries one number.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "bytecode/image.hpp"

namespace xo::bytecode {

class ImageBuilder {
 public:
  // The shape with one more word at its end.
  ShapeId extend(ShapeId shape, bool is_reference);

  // Each of these gives the number of a static cell, with the mark of a reference.
  Word add_cell(ShapeId shape, Word tag, std::span<const Word> fields);
  Word add_buffer(std::string_view content);
  const Word* cell(Word number) const { return &image.data[cell_offsets_[number - reference_mark - 1]]; }

  Word add_site(Site site);
  Word add_global(Global global);

  Image image;

 private:
  std::unordered_map<uint64_t, ShapeId> extensions_;
  std::unordered_map<std::string, Word> cell_numbers_;
  std::vector<size_t> cell_offsets_;
  std::unordered_map<uint64_t, Word> site_numbers_;
};

}  // namespace xo::bytecode
