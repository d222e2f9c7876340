// An image as bytes: its fields in order, with each number in as few groups of seven bits as it needs.
#include <limits>
#include <type_traits>

#include "bytecode/image.hpp"

namespace xo::bytecode {
namespace {

// Lists the fields once, for both directions. A field that is added to a struct and not here does not compile.
template <typename Item>
void visit_fields(Item& item, auto& visit) {
  using Plain = std::remove_const_t<Item>;
  if constexpr (std::is_same_v<Plain, Image>) {
    auto& [code, routines, shapes, safepoints, data, globals, sites, paths, largest_frame, start] = item;
    visit(code, routines, shapes, safepoints, data, globals, sites, paths, largest_frame, start);
  } else if constexpr (std::is_same_v<Plain, Routine> || std::is_same_v<Plain, Safepoint>) {
    auto& [first, second, third, fourth] = item;
    visit(first, second, third, fourth);
  } else if constexpr (std::is_same_v<Plain, Shape>) {
    auto& [size, reach, before] = item;
    visit(size, reach, before);
  } else if constexpr (std::is_same_v<Plain, Global> || std::is_same_v<Plain, Site>) {
    auto& [first, second] = item;
    visit(first, second);
  } else {
    visit(item.index);
  }
}

struct Writer {
  std::string bytes;

  void operator()(const auto&... items) { (write(items), ...); }

  template <typename Item>
  void write(const Item& item) {
    if constexpr (std::is_integral_v<Item> && sizeof item == 1) {
      bytes += static_cast<char>(item);
    } else if constexpr (std::is_integral_v<Item>) {
      Word rest = item;
      for (; rest >= 0x80; rest >>= 7) bytes += static_cast<char>(rest | 0x80);
      bytes += static_cast<char>(rest);
    } else if constexpr (requires { item.begin(); }) {
      write(item.size());
      for (const auto& each : item) write(each);
    } else {
      visit_fields(item, *this);
    }
  }
};

struct Reader {
  std::string_view bytes;
  size_t position = 0;
  // Once it is set, every number reads as zero, and so every sequence is empty.
  bool is_malformed = false;

  void operator()(auto&... items) { (read(items), ...); }

  template <typename Item>
  void read(Item& item) {
    if constexpr (std::is_integral_v<Item> && sizeof item == 1) {
      is_malformed |= position == bytes.size();
      item = is_malformed ? Item() : static_cast<Item>(bytes[position++]);
    } else if constexpr (std::is_integral_v<Item>) {
      item = 0;
      uint8_t byte = 0x80;
      for (int shift = 0; byte >= 0x80; shift += 7) {
        is_malformed |= shift >= std::numeric_limits<Item>::digits;
        if (is_malformed) return;
        read(byte);
        item |= static_cast<Item>(byte & 0x7F) << shift;
      }
    } else if constexpr (requires { item.begin(); }) {
      size_t size = 0;
      read(size);
      // Each element takes a byte at least.
      is_malformed |= size > bytes.size() - position;
      item.resize(is_malformed ? 0 : size);
      for (auto& each : item) read(each);
    } else {
      visit_fields(item, *this);
    }
  }
};

}  // namespace

std::string serialise(const Image& image) {
  Writer writer;
  writer(image);
  return std::move(writer.bytes);
}

std::optional<Image> deserialise(std::string_view bytes) {
  Image image;
  Reader reader{bytes};
  reader(image);
  if (reader.is_malformed || reader.position != bytes.size()) return std::nullopt;
  return image;
}

}  // namespace xo::bytecode
