#include "bytecode/machine.hpp"

#include <algorithm>
#include <utility>

#include "base/bug.hpp"
#include "base/text.hpp"

namespace xo::bytecode {
namespace {

constexpr size_t first_stack_size = size_t{1} << 13;
constexpr uint64_t steps_between_checks = 1 << 12;
constexpr size_t longest_trace = 32;

// Where the outermost call returns to.
constexpr std::array finish{std::to_underlying(Opcode::Stop), std::to_underlying(Ending::Returned)};

std::string_view words_for(Ending ending) {
  switch (ending) {
    case Ending::StackOverflow: return "error: stack overflow";
    case Ending::OutOfMemory: return "out of memory";
    case Ending::Interrupted: return "interrupted";
    default: return "error: the program trapped";
  }
}

}  // namespace

void Machine::load() {
  const auto loaded = [&](Word reference) {
    return is_large(reference) ? statics_[reference - reference_mark] : reference;
  };
  if (loaded_code_ != image_.code.size()) {
    loaded_code_ = image_.code.size();
    entries_.clear();
    for (const Routine& routine : image_.routines) entries_.push_back(image_.code.data() + routine.entry);
  }
  if (const std::span added = std::span(image_.data).subspan(loaded_data_); !added.empty()) {
    std::vector<Word>& cells = data_.emplace_back(added.size() + overread);
    std::ranges::copy(added, cells.begin());
    for (Word* cell = cells.data(); cell != cells.data() + added.size(); cell += words_in(cell, image_.shapes)) {
      for_each_reference(cell, image_.shapes, [&](Word& reference) { reference = loaded(reference); });
      statics_.push_back(reference_to(cell));
    }
    loaded_data_ = image_.data.size();
  }
  for (const Global& global : std::span(image_.globals).subspan(globals_.size()))
    globals_.push_back(global.is_reference ? loaded(global.initial) : global.initial);
  // A frame has at most one return address and one link.
  margin_ = image_.largest_frame + 1 + link_size;
}

Outcome Machine::run(RoutineId routine) {
  load();
  if (const size_t size = first_stack_size + margin_; stack_.size() != size) stack_ = Region(size);
  saved_ = {};
  if (stack_.size() == 0) return {Ending::OutOfMemory};
  *stack_.begin() = std::bit_cast<uintptr_t>(finish.data());
  saved_ = {entries_[routine.index], stack_.end(), stack_.begin() + 1};
  steps_left_ = limits_.steps;
  try {
    interpret();
  } catch (const Stopped& stopped) {
    return stopped.outcome;
  }
}

void Machine::stop(Ending ending, Word value) {
  if (ending == Ending::Returned) saved_ = {};
  throw Stopped{{ending, value}};
}

void Machine::fail(size_t count) {
  const Word* site = saved_.values + count - 1;
  Outcome outcome{.ending = Ending::Failed, .message = std::string(text_of(site[-1]))};
  if (count > 2) append(outcome.message, ": ", text_of(site[-2]));
  if (*site != 0) outcome.site = image_.sites[*site - 1];
  throw Stopped{std::move(outcome)};
}

const Safepoint* Machine::safepoint_at(const uint8_t* code) const {
  const auto offset = static_cast<uint32_t>(code - image_.code.data());
  const auto found = std::ranges::lower_bound(image_.safepoints, offset, {}, &Safepoint::offset);
  if (found == image_.safepoints.end() || found->offset != offset) bug("the machine stopped between safepoints");
  return &*found;
}

void Machine::walk(const auto& visit_call, const auto& visit_link) const {
  const uint8_t* last = nullptr;
  const Safepoint* safepoint = nullptr;
  Word* returns = saved_.returns;
  for (const uint8_t* code = saved_.code; returns != nullptr && code != finish.data(); code = code_at(*--returns)) {
    // A deep stack is mostly one call, over and over.
    if (std::exchange(last, code) != code) safepoint = safepoint_at(code);
    if (!visit_call(*safepoint)) return;
    if (returns[-1] != link_marker()) continue;
    returns -= link_size;
    visit_link(*reinterpret_cast<Link*>(returns));
  }
}

void Machine::collect(Word needed) {
  const auto keep_roots = [this] {
    for (size_t index = 0; index < globals_.size(); ++index) {
      if (image_.globals[index].is_reference) heap_.keep(globals_[index]);
    }
    Word* base = saved_.values;
    walk(
        [&](const Safepoint& safepoint) {
          base += image_.shapes[safepoint.stack].size;
          for_each_place(safepoint.stack, image_.shapes, [&](size_t place) { heap_.keep(*(base - 1 - place)); });
          return true;
        },
        [&](Link& link) {
          heap_.keep(link.result);
          heap_.keep(link.cell);
        });
    if (base != stack_.end()) bug("the frames do not add up to the stack");
  };
  const size_t root_size = globals_.size() + stack_.size() - (saved_.values - saved_.returns);
  if (!heap_.collect(needed, root_size, keep_roots)) stop(Ending::OutOfMemory);
}

void Machine::grow_stack() {
  const size_t size = std::min(stack_.size() * 2, limits_.stack_bytes / sizeof(Word));
  Region larger = size > stack_.size() + margin_ ? Region(size) : Region();
  if (larger.size() == 0) stop(Ending::StackOverflow);
  saved_.returns = std::copy(stack_.begin(), saved_.returns, larger.begin());
  saved_.values = std::copy_backward(saved_.values, stack_.end(), larger.end());
  stack_ = std::move(larger);
}

int32_t Machine::refuel() {
  if (host_.is_interrupted()) stop(Ending::Interrupted);
  if (steps_left_ == 0) stop(Ending::OutOfSteps);
  const uint64_t steps = std::min(steps_left_, steps_between_checks);
  steps_left_ -= steps;
  return static_cast<int32_t>(steps);
}

Word Machine::call_host(SystemCall call, size_t count) {
  Host::Function& function = system_calls_[std::to_underlying(call)];
  if (!function) function = host_.find(call);
  if (!function) {
    throw Stopped{{.ending = Ending::Failed, .message = concat("error: this host has no `", name_of(call), '`')}};
  }
  std::vector<Word> arguments(count);
  std::reverse_copy(saved_.values, saved_.values + count, arguments.begin());
  const Word result = function(arguments);
  // A wait that was cut short would start again.
  const bool may_wait = call == SystemCall::Await || call == SystemCall::Pause || call == SystemCall::Streams;
  if (may_wait && host_.is_interrupted()) stop(Ending::Interrupted);
  return result;
}

void Machine::trace(const std::function<bool(const Safepoint&)>& visit) const {
  walk(visit, [](const Link&) {});
}

std::string Machine::describe(const Outcome& outcome) const {
  std::string out;
  if (outcome.site.file) append(out, image_.paths[outcome.site.file], ':', outcome.site.line, ": ");
  append(out, outcome.ending == Ending::Failed ? outcome.message : words_for(outcome.ending));
  return out;
}

std::string Machine::show_trace() const {
  std::string out;
  size_t shown = 0;
  trace([&](const Safepoint& call) {
    const Routine& routine = image_.routines[call.routine];
    if (!routine.file) return true;
    const bool has_room = ++shown <= longest_trace;
    out +=
        has_room ? concat("  at ", routine.name, " (", image_.paths[routine.file], ':', call.line, ")\n") : "  ...\n";
    return has_room;
  });
  return out;
}

}  // namespace xo::bytecode
