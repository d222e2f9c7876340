#include "format/document.hpp"

#include <algorithm>

#include "format/graphemes.hpp"

namespace xo::format {
namespace {

using Kind = Documents::Kind;
using Node = Documents::Node;

constexpr uint32_t indent_step = 2;

// The last two arise only while measuring.
enum class Mode : uint8_t { Whole, Broken, Hugging, Rigid };

struct Task {
  uint32_t node;
  uint32_t indent;
  Mode mode;
};

class Layout {
 public:
  Layout(std::span<const Node> nodes, size_t width) : nodes_(nodes), width_(width) {}

  std::string run(uint32_t root) {
    tasks_.push_back({root, 0, Mode::Whole});
    while (!tasks_.empty()) {
      const Task task = tasks_.back();
      tasks_.pop_back();
      perform(task, nodes_[task.node]);
    }
    return std::move(out_);
  }

 private:
  void perform(Task task, const Node& node) {
    const auto enter = [&](uint32_t indent, Mode mode) { tasks_.push_back({node.first, indent, mode}); };
    const bool is_broken = task.mode == Mode::Broken;
    switch (node.kind) {
      case Kind::Text: return write(node.whole, node.first, task.indent);
      case Kind::Comment:
        write(node.whole, 0, task.indent);
        is_in_comment_ = true;
        return;
      case Kind::Lines: return start_line(node.first, task.indent);
      case Kind::Choice: return choose(node, is_broken, task.indent);
      case Kind::Fill: return choose(node, is_broken && !fits(column_ + node.whole.size(), tasks_), task.indent);
      case Kind::Pair: tasks_.push_back({node.second, task.indent, task.mode}); return enter(task.indent, task.mode);
      case Kind::Group: {
        const Task whole{node.first, task.indent, Mode::Whole};
        return enter(task.indent, fits(column_, {&whole, 1}) ? Mode::Whole : Mode::Broken);
      }
      case Kind::Indent: return enter(task.indent + indent_step, task.mode);
      case Kind::IndentIfBroken: return enter(task.indent + (is_broken ? indent_step : 0), task.mode);
      case Kind::Unindent: return enter(0, task.mode);
      case Kind::Force:
      case Kind::Hug:
      case Kind::Rigid: return enter(task.indent, task.mode);
    }
  }

  void write(std::string_view text, size_t width, uint32_t indent) {
    if (text.empty()) return;
    if (is_in_comment_) start_line(1, indent);
    out_ += text;
    column_ += width;
  }

  void start_line(uint32_t count, uint32_t indent) {
    out_.append(count, '\n').append(indent, ' ');
    column_ = indent;
    is_in_comment_ = false;
  }

  void choose(const Node& node, bool breaks, uint32_t indent) {
    if (!breaks && !is_in_comment_) return write(node.whole, node.whole.size(), indent);
    write(node.broken, 0, indent);
    start_line(1, indent);
  }

  // Whether the tasks, from the last, reach their end or a new line within the width.
  bool fits(size_t column, std::span<const Task> tasks) {
    measured_.clear();
    while (column <= width_) {
      if (measured_.empty()) {
        if (tasks.empty()) return true;
        measured_.push_back(tasks.back());
        tasks = tasks.first(tasks.size() - 1);
      }
      const Mode mode = measured_.back().mode;
      const Node& node = nodes_[measured_.back().node];
      measured_.pop_back();
      const bool is_break = node.kind == Kind::Choice || node.kind == Kind::Fill;
      if (node.kind == Kind::Lines || (is_break && (mode == Mode::Broken || mode == Mode::Hugging))) return true;
      if (node.kind == Kind::Force && mode != Mode::Hugging) return false;
      if (node.kind == Kind::Pair) measured_.push_back({node.second, 0, mode});
      if (node.kind >= Kind::Pair) measured_.push_back({node.first, 0, mode_inside(node.kind, mode)});
      if (node.kind == Kind::Text) column += node.first;
      if (is_break) column += node.whole.size();
    }
    return false;
  }

  static Mode mode_inside(Kind kind, Mode outer) {
    if (kind == Kind::Group && outer == Mode::Broken) return Mode::Whole;
    if (kind == Kind::Hug && outer != Mode::Rigid) return Mode::Hugging;
    return kind == Kind::Rigid ? Mode::Rigid : outer;
  }

  std::span<const Node> nodes_;
  size_t width_;
  std::vector<Task> tasks_;
  std::vector<Task> measured_;
  std::string out_;
  size_t column_ = 0;
  bool is_in_comment_ = false;
};

Doc wrap(Kind kind, Doc doc) {
  return doc.owner->add({kind, doc.index});
}

}  // namespace

Doc Doc::grouped() const {
  return wrap(Kind::Group, *this);
}

Doc Doc::indented() const {
  return wrap(Kind::Indent, *this);
}

Doc Doc::indented_if_broken() const {
  return wrap(Kind::IndentIfBroken, *this);
}

Doc Doc::unindented() const {
  return wrap(Kind::Unindent, *this);
}

Doc Doc::forced() const {
  return wrap(Kind::Force, *this);
}

Doc Doc::hugged() const {
  return wrap(Kind::Hug, *this);
}

Doc Doc::rigid() const {
  return wrap(Kind::Rigid, *this);
}

Doc operator+(Doc first, Doc second) {
  return first.owner->add({Kind::Pair, first.index, second.index});
}

Doc operator+(Doc first, std::string_view second) {
  return first + first.owner->text(second);
}

Doc operator+(std::string_view first, Doc second) {
  return second.owner->text(first) + second;
}

Doc& operator+=(Doc& first, Doc second) {
  return first = first + second;
}

Doc Documents::add(Node node) {
  nodes_.push_back(node);
  return {this, static_cast<uint32_t>(nodes_.size() - 1)};
}

Doc Documents::text(std::string_view text) {
  const bool is_ascii = std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
  return add({Kind::Text, static_cast<uint32_t>(is_ascii ? text.size() : count_graphemes(text)), 0, text});
}

Doc Documents::comment(std::string_view text) {
  // Its slashes are as wide as any other text.
  const size_t slashes = std::min(text.find_first_not_of('/'), size_t{2});
  return this->text(text.substr(0, slashes)) + add({Kind::Comment, 0, 0, text.substr(slashes)});
}

Doc Documents::lines(uint32_t count) {
  return add({Kind::Lines, count});
}

Doc Documents::choice(std::string_view broken, std::string_view whole) {
  return add({Kind::Choice, 0, 0, whole, broken});
}

Doc Documents::fill(std::string_view broken, std::string_view whole) {
  return add({Kind::Fill, 0, 0, whole, broken});
}

// Built from the right, so that measuring its start does not depend on its length.
Doc Documents::join(std::span<const Doc> items, Doc separator) {
  if (items.empty()) return nothing();
  Doc joined = items.back();
  for (size_t index = items.size() - 1; index-- > 0;) joined = items[index] + (separator + joined);
  return joined;
}

std::string Documents::lay_out(Doc doc, size_t width) const {
  return Layout(nodes_, width).run(doc.index);
}

}  // namespace xo::format
