// Writes static data and globals. Data that holds addresses is an array of words, and any other is bytes.
#include <algorithm>
#include <cstring>

#include "base/bug.hpp"
#include "base/components.hpp"
#include "source-backend/c/unit.hpp"

namespace xo::source::c {
namespace {

constexpr size_t word_size = 8;
constexpr size_t bytes_in_a_line = 64;

class DataWriter {
 public:
  DataWriter(Unit& unit, const std::map<std::string, std::string>& documentation, Writer& out)
      : unit_(unit), program_(unit.program), documentation_(documentation), out_(out) {}

  void write() {
    // The slots of one constant are globals of the same name, side by side.
    std::vector<std::vector<mir::GlobalId>> constants;
    for (const mir::GlobalId id : program_.globals.ids()) {
      const mir::Global& global = program_.globals[id];
      if (global.is_mutable) continue;
      if (constants.empty() || program_.globals[constants.back().back()].name != global.name) constants.emplace_back();
      constants.back().push_back(id);
    }
    std::erase_if(constants, [&](const auto& slots) { return slots.size() == 1 && lend_name(slots.front()); });
    Graph links(program_.data.size());
    for (const mir::DataId id : program_.data.ids()) {
      if (unit_.data[id].empty()) unit_.data[id] = unit_.names.take(concat(program_.data[id].kind, "__", id.index));
      for (const mir::Data::Link& link : program_.data[id].links)
        links[id.index].push_back(program_.constants[link.address].data.index);
    }
    for (const Component& component : components(links)) write_data(mir::DataId(component.front()));
    out_.gap();
    for (const auto& slots : constants) write_constant(slots);
    out_.gap();
    for (const mir::GlobalId id : program_.globals.ids()) {
      const mir::Global& global = program_.globals[id];
      if (!global.is_mutable || !is_used(id)) continue;
      unit_.globals[id] = unit_.names.take(flattened(global.name, "__"));
      out_.line("static ", type_name(global.type), ' ', unit_.globals[id], ';');
    }
  }

 private:
  bool is_used(mir::GlobalId wanted) {
    if (used_.empty()) {
      used_.resize(program_.globals.size());
      for (const mir::Function& function : program_.functions) {
        for (const mir::Block& block : function.blocks) {
          for (const mir::Instruction& each : block.instructions) {
            if (each.global) used_[each.global.index] = true;
          }
        }
      }
    }
    return used_[wanted.index];
  }

  void document(const std::string& name) {
    const auto found = documentation_.find(std::string(without_instance(name)));
    if (found != documentation_.end()) out_.comment(found->second);
  }

  // A constant that is one cell is that cell's data.
  bool lend_name(mir::GlobalId id) {
    const mir::Global& global = program_.globals[id];
    const mir::DataId data = program_.constants[global.initial].data;
    if (!data || !unit_.data[data].empty()) return false;
    unit_.data[data] = unit_.names.take(flattened(global.name, "__"));
    unit_.globals[id] = unit_.constant(global.initial);
    owners_[data] = global.name;
    return true;
  }

  void write_data(mir::DataId id) {
    const mir::Data& data = program_.data[id];
    if (owners_.contains(id)) document(owners_[id]);
    const std::string_view start = data.is_mutable ? "static " : "static const ";
    std::string bytes = data.bytes;
    if (data.links.empty()) {
      const size_t size = bytes.size() + 1;
      bytes.erase(bytes.find_last_not_of('\0') + 1);
      std::string text = quoted(Syntax::C, bytes.substr(0, bytes_in_a_line));
      for (size_t at = bytes_in_a_line; at < bytes.size(); at += bytes_in_a_line)
        append(text, "\n  ", quoted(Syntax::C, bytes.substr(at, bytes_in_a_line)));
      return out_.line(start, "_Alignas(8) char ", unit_.data[id], '[', size, "] = ", text, ';');
    }
    bytes.resize((bytes.size() + word_size - 1) / word_size * word_size);
    std::vector<std::string> words;
    for (size_t at = 0; at < bytes.size(); at += word_size) {
      uint64_t word = 0;
      std::memcpy(&word, &bytes[at], word_size);
      words.push_back(concat('{', word, "u}"));
    }
    for (const auto [offset, address] : data.links) {
      if (offset % word_size != 0) bug("an address in static data is not aligned");
      words[offset / word_size] = concat("{.address = ", unit_.address(address), '}');
    }
    out_.line(start, "xo_word ", unit_.data[id], "[] = {", comma_separated(words), "};");
  }

  void write_constant(const std::vector<mir::GlobalId>& slots) {
    const std::string& source_name = program_.globals[slots.front()].name;
    const std::string name = unit_.names.take(flattened(source_name, "__"));
    std::string fields;
    std::vector<std::string> values;
    std::string type;
    for (const mir::GlobalId id : slots) {
      const mir::Global& global = program_.globals[id];
      const bool is_address = static_cast<bool>(program_.constants[global.initial].data);
      const std::string place = slots.size() == 1 ? name : concat(name, "._", values.size());
      type = is_address ? "void* const" : type_name(global.type);
      append(fields, is_address ? "const void*" : type, " _", values.size(), "; ");
      values.push_back(is_address ? unit_.address(global.initial) : unit_.constant(global.initial));
      unit_.globals[id] = is_address ? concat("XO_ADDRESS(", place, ')') : place;
    }
    document(source_name);
    if (slots.size() == 1) return out_.line("static const ", type, ' ', name, " = ", values.front(), ';');
    out_.line("static const struct { ", fields, "} ", name, " = {", comma_separated(values), "};");
  }

  Unit& unit_;
  const mir::Program& program_;
  const std::map<std::string, std::string>& documentation_;
  Writer& out_;
  std::map<mir::DataId, std::string> owners_;
  std::vector<bool> used_;
};

}  // namespace

void write_data(Unit& unit, const std::map<std::string, std::string>& documentation, Writer& out) {
  DataWriter(unit, documentation, out).write();
}

}  // namespace xo::source::c
