// A symbol must not change when an edit is made elsewhere, so none has a number that counts through the program. Data
// is named by its content, and a function by its name, with its code only if others have that name too.
#include "llvm-backend/partition.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <ranges>
#include <unordered_map>

#include "base/stable_places.hpp"
#include "base/text.hpp"
#include "c_abi/c_interface.hpp"
#include "llvm-backend/native_module.hpp"
#include "mir/analysis/call_graph.hpp"
#include "mir/lower/outline.hpp"

namespace xo::native {
namespace {

using mir::DataId;
using mir::FunctionId;

// In instructions and blocks. LLVM takes about a tenth of a second over a part, and a hundredth over an empty one.
constexpr size_t extent_of_part = 1500;
constexpr size_t smallest_part = 300;
// LLVM's passes do best with all of a program. Without them, a cut costs nothing.
constexpr size_t largest_uncut_optimised = 6 * extent_of_part;
constexpr size_t largest_uncut = 2 * extent_of_part;
// In bytes, with all that it links to.
constexpr size_t largest_repeated_data = 512;

size_t extent_of(const mir::Function& function) {
  size_t extent = function.blocks.size();
  for (const mir::Block& block : function.blocks) extent += block.instructions.size();
  return extent;
}

std::string digest_of(std::span<const uint64_t> words) {
  return digest({reinterpret_cast<const char*>(words.data()), words.size_bytes()});
}

class Partitioner {
 public:
  Partitioner(const mir::Program& program, const c_abi::CInterface& symbols) : program_(program), symbols_(symbols) {}

  Partition run(OptLevel level, bool may_cut) && {
    name_data();
    for (const mir::Global& global : program_.globals) made_.global_symbols.add(unique(global.name + ".variable"));
    name_functions();
    find_tail_callers();
    size_t extent = 0;
    for (const mir::Function& function : program_.functions) extent += extent_of(function);
    made_.parts.push_back({.is_plain = std::ranges::any_of(program_.functions, &mir::Function::is_left_plain)});
    if (may_cut && extent > (level == OptLevel::O0 ? largest_uncut : largest_uncut_optimised)) cut();
    for (const FunctionId id : defined_) made_.parts[made_.functions[id].part].functions.push_back(id);
    for (uint32_t part = 0; part < made_.parts.size(); ++part) describe(part);
    return std::move(made_);
  }

 private:
  // No symbol of C has a dot.
  std::string unique(const std::string& name) { return concat(name, '.', repeats_[name]++); }

  std::string text_of(mir::Value value) const {
    const mir::Constant& constant = program_.constants[value];
    return concat(constant.type.index, ' ', constant.value, ' ', constant.data ? made_.data[constant.data].symbol : "");
  }

  void name_data() {
    Graph links(program_.data.size());
    for (const DataId id : program_.data.ids()) {
      for (const mir::Data::Link& link : program_.data[id].links)
        links[id.index].push_back(program_.constants[link.address].data.index);
    }
    made_.data.resize(links.size());
    std::vector<size_t> sizes(links.size());
    for (const Component& component : components(links)) {
      const DataId id(component[0]);
      const mir::Data& data = program_.data[id];
      std::string content = concat(data.alignment, ' ', data.bytes.size(), ' ', data.bytes);
      for (const auto [offset, address] : data.links) append(content, '\n', offset, ' ', text_of(address));
      size_t& size = sizes[id.index] = data.bytes.size();
      for (const uint32_t linked : links[id.index]) size += std::min(sizes[linked], largest_repeated_data);
      const std::string symbol = concat(data.kind, '.', digest(content));
      made_.data[id] = {data.is_mutable ? unique(symbol) : symbol, !data.is_mutable && size > largest_repeated_data};
    }
  }

  void name_functions() {
    made_.functions.resize(program_.functions.size());
    outlines_.resize(program_.functions.size());
    std::unordered_map<std::string, size_t> namesakes;
    for (const FunctionId id : program_.functions.ids()) {
      const mir::Function& function = program_.functions[id];
      if (!function.is_live()) continue;
      if (const auto& import = function.info.import) {
        made_.functions[id].symbol = concat(import->module, ' ', symbols_.import_symbol(import->module, import->name));
        continue;
      }
      defined_.push_back(id);
      outlines_[id] = mir::outline_of(program_, function);
      ++namesakes[made_.functions[id].symbol = without_instance_numbers(function.info.name)];
    }
    for (const FunctionId id : defined_) {
      std::string& symbol = made_.functions[id].symbol;
      symbol =
          unique(namesakes[symbol] == 1 ? symbol : concat(symbol, '.', digest_of(outlines_[id].code).substr(0, 6)));
    }
    std::ranges::sort(defined_, {}, [&](FunctionId id) -> const std::string& { return made_.functions[id].symbol; });
  }

  void find_tail_callers() {
    for (const FunctionId entry : program_.entries) {
      if (entry) made_.functions[entry].is_in_tail_calls = true;
    }
    for (const FunctionId id : defined_) {
      for (const mir::Block& block : program_.functions[id].blocks) {
        if (block.instructions.empty() || !block.instructions.back().is_tail_call) continue;
        made_.functions[id].is_in_tail_calls = true;
        // Lowering may have removed the rest of the cycle.
        if (const FunctionId callee = block.instructions.back().callee) made_.functions[callee].is_in_tail_calls = true;
      }
    }
  }

  // A part is a file, a share of a long file, or some short files together.
  Table<FunctionId, std::string> name_parts() const {
    std::unordered_map<FileId, size_t> extents;
    for (const FunctionId id : defined_)
      extents[program_.functions[id].info.location.file] += extent_of(program_.functions[id]);
    size_t short_files = 0;
    for (const auto [file, extent] : extents) short_files += extent < smallest_part ? extent : 0;
    const auto share = [](std::string_view name, size_t extent) {
      return hash_of_name(name) % std::bit_ceil(1 + (extent / extent_of_part));
    };
    Table<FunctionId, std::string> names(program_.functions.size());
    for (const FunctionId id : defined_) {
      const FileId file = program_.functions[id].info.location.file;
      const std::string path = file ? program_.debug.paths[file] : "";
      names[id] = extents[file] < smallest_part ? concat(share(path, short_files))
                                                : concat(path, ' ', share(made_.functions[id].symbol, extents[file]));
    }
    return names;
  }

  // A small function of the runtime goes with its callers if they are all in one part, where LLVM can inline it.
  void cut() {
    constexpr uint32_t several = UINT32_MAX;
    const Table<FunctionId, std::string> names = name_parts();
    std::map<std::pair<std::string, bool>, uint32_t> numbers;
    Table<FunctionId, uint32_t> callers_parts(program_.functions.size(), root_part);
    for (const Component& component : components(mir::direct_calls(program_)) | std::views::reverse) {
      for (const uint32_t member : component | std::views::reverse) {
        const FunctionId id(member);
        const mir::Function& function = program_.functions[id];
        if (!function.is_live() || function.info.import) continue;
        uint32_t& part = made_.functions[id].part = callers_parts[id];
        if (part == root_part || part == several || !is_follower(function) ||
            made_.parts[part].is_plain != function.is_left_plain) {
          part = numbers.try_emplace({names[id], function.is_left_plain}, made_.parts.size()).first->second;
          if (part == made_.parts.size()) made_.parts.push_back({.is_plain = function.is_left_plain});
        }
        for (const FunctionId callee : outlines_[id].callees)
          callers_parts[callee] = callers_parts[callee] == root_part || callers_parts[callee] == part ? part : several;
      }
    }
    find_calls_from_afar();
  }

  void find_calls_from_afar() {
    for (const FunctionId id : defined_) {
      for (const FunctionId callee : outlines_[id].callees)
        made_.functions[callee].is_called_from_afar |= made_.functions[callee].part != made_.functions[id].part;
    }
    for (const FunctionId id : roots()) made_.functions[id].is_called_from_afar = true;
  }

  static bool is_follower(const mir::Function& function) {
    return (function.info.is_runtime || !function.info.location.file) && extent_of(function) < smallest_part;
  }

  std::vector<FunctionId> roots() const {
    std::vector<FunctionId> found = program_.entries;
    found.push_back(program_.start);
    std::erase(found, FunctionId());
    return found;
  }

  // What a caller must know of a function, beyond the types of its call.
  void describe_callee(FunctionId id, std::string& text) const {
    const core::FunctionInfo& info = program_.functions[id].info;
    append(text, made_.functions[id].symbol, ' ', int{made_.functions[id].is_in_tail_calls}, int{info.is_cold},
           int{info.favours_size}, int{std::to_underlying(info.inlining)});
    append(text, made_.is_cut() ? "" : info.name, '\n');
  }

  void describe(uint32_t part) {
    std::string text = concat(int{program_.has_threads}, int{made_.is_cut()}, int{made_.parts[part].is_plain}, '\n');
    if (part == root_part) {
      for (const FunctionId entry : program_.entries) text += entry ? 'e' : ' ';
      for (const FunctionId id : roots()) describe_callee(id, text);
      for (const Partition::Data& data : made_.data) append(text, data.is_large ? data.symbol : "");
    }
    for (const FunctionId id : made_.parts[part].functions) {
      made_.parts[part].extent += extent_of(program_.functions[id]);
      const mir::Outline& outline = outlines_[id];
      append(text, digest_of(outline.code), int{made_.functions[id].is_called_from_afar});
      describe_callee(id, text);
      for (const FunctionId callee : outline.callees) describe_callee(callee, text);
      for (const DataId data : outline.data) text += made_.data[data].symbol;
      for (const mir::GlobalId global : outline.globals) {
        const mir::Global& source = program_.globals[global];
        append(text, made_.global_symbols[global], int{source.is_mutable}, text_of(source.initial), '\n');
      }
    }
    made_.parts[part].digest = digest(text);
  }

  const mir::Program& program_;
  const c_abi::CInterface& symbols_;
  Partition made_;
  // In the order of their symbols.
  std::vector<FunctionId> defined_;
  Table<FunctionId, mir::Outline> outlines_;
  std::unordered_map<std::string, size_t> repeats_;
};

}  // namespace

Partition partition(const mir::Program& program, const c_abi::CInterface& symbols, OptLevel level, bool may_cut) {
  return Partitioner(program, symbols).run(level, may_cut);
}

}  // namespace xo::native
