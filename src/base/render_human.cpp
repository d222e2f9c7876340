#include <utf8proc.h>

#include <algorithm>

#include "base/render.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"

namespace xo {
namespace {

// Of a longer line, in bytes, only a window around the start of the marked part is shown.
constexpr uint32_t longest_line = 160;
constexpr uint32_t context_before_mark = 60;
// Of a span with more lines, only the first and last ones are shown.
constexpr uint32_t lines_at_each_end = 2;

// The parameters of ANSI escape sequences.
constexpr std::string_view red = "1;31";
constexpr std::string_view yellow = "1;33";
constexpr std::string_view blue = "1;34";
constexpr std::string_view green = "1;32";
constexpr std::string_view bold = "1";

// Text that is safe to print, and the terminal columns that it takes.
struct Printable {
  std::string text;
  size_t width = 0;
};

// Such a character could move the cursor, reorder the line, or hide in it.
bool must_be_escaped(char32_t code_point) {
  constexpr char32_t zero_width_joiner = 0x200D;
  switch (utf8proc_category(static_cast<utf8proc_int32_t>(code_point))) {
    case UTF8PROC_CATEGORY_CC:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP: return true;
    case UTF8PROC_CATEGORY_CF: return code_point != zero_width_joiner;
    default: return false;
  }
}

Printable printable(std::string_view text) {
  Printable out;
  while (!text.empty()) {
    Character character = first_character(text);
    text.remove_prefix(character.size);
    char32_t code_point = character.code_point.value_or(U'\uFFFD');
    if (must_be_escaped(code_point)) {
      std::string shown = code_point == '\t' ? "    " : concat("\\u{", hexadecimal(code_point, 1), '}');
      out.text += shown;
      out.width += shown.size();
    } else {
      append_utf8(out.text, code_point);
      out.width += utf8proc_charwidth(static_cast<utf8proc_int32_t>(code_point));
    }
  }
  return out;
}

// The part of a line to show. It does not split a character.
Span visible_part(const SourceFile& source, Span line, uint32_t mark) {
  if (line.end - line.begin <= longest_line) return line;
  auto align = [&](uint32_t offset) {
    constexpr int most_continuation_bytes = 3;
    for (int step = 0; step < most_continuation_bytes && offset > line.begin; ++step) {
      if (is_continuation_byte(source.text()[offset])) --offset;
    }
    return offset;
  };
  uint32_t begin = align(mark - std::min(mark - line.begin, context_before_mark));
  return {begin, align(std::min(line.end, begin + longest_line))};
}

// How one span is marked.
struct Mark {
  std::string_view arrow;
  char underline;
  std::string_view style;
};

class Renderer {
 public:
  Renderer(const Sources& sources, bool color) : sources_(sources), color_(color) {}

  std::string render(const Diagnostic& diagnostic) {
    bool is_warning = severity_of(diagnostic.code) == Severity::Warning;
    std::string_view style = is_warning ? yellow : red;
    paint(style, concat(is_warning ? "warning[" : "error[", name_of(diagnostic.code), ']'));
    paint(bold, concat(": ", printable(diagnostic.message).text));
    out_ += '\n';

    widen_gutter(diagnostic.location);
    for (const Related& related : diagnostic.related) widen_gutter(related.location);
    place(diagnostic.location, diagnostic.label, {"-->", '^', style});
    for (const Related& related : diagnostic.related) place(related.location, related.label, {":::", '-', blue});
    for (const std::string& note : diagnostic.notes) paragraph("note", bold, note);
    paragraph("hint", green, diagnostic.hint);
    return std::move(out_);
  }

 private:
  void paint(std::string_view style, std::string_view text) {
    if (color_) {
      append(out_, "\x1B[", style, 'm', text, "\x1B[0m");
    } else {
      out_ += text;
    }
  }

  void widen_gutter(Location location) {
    if (!location.file) return;
    gutter_width_ = std::max(gutter_width_, concat(sources_[location.file].line_of(location.span.end)).size());
  }

  void gutter(std::string_view number, std::string_view bar) {
    paint(blue, concat(std::string(gutter_width_ - number.size(), ' '), number, bar));
  }

  void place(Location location, std::string_view label, const Mark& mark) {
    if (!location.file) {
      paragraph("note", bold, label);
      return;
    }
    const SourceFile& source = sources_[location.file];
    Span span = location.span;
    Position start = source.position(span.begin);
    gutter("", mark.arrow);
    append(out_, ' ', printable(source.path()).text, ':', start.line, ':', start.column, '\n');
    gutter("", " |");
    out_ += '\n';

    uint32_t last = span.end > span.begin ? source.line_of(span.end - 1) : start.line;
    for (uint32_t line = start.line; line <= last; ++line) {
      if (line == start.line + lines_at_each_end && last - line > lines_at_each_end) {
        gutter("", " :");
        out_ += '\n';
        line = last - lines_at_each_end + 1;
      }
      source_line(source, line, span, line == last ? label : "", mark);
    }
  }

  void source_line(const SourceFile& source, uint32_t number, Span span, std::string_view label, const Mark& mark) {
    Span line = source.line_span(number);
    bool is_first = span.begin >= line.begin;
    auto indentation = std::min<size_t>(source.slice(line).find_first_not_of(" \t"), line.end - line.begin);
    uint32_t begin = is_first ? span.begin : line.begin + static_cast<uint32_t>(indentation);
    Span visible = visible_part(source, line, begin);
    uint32_t end = std::clamp(span.end, begin, visible.end);

    std::string_view cut_before = visible.begin > line.begin ? "..." : "";
    gutter(concat(number), " |");
    if (line.end > line.begin) out_ += ' ';
    append(out_, cut_before, printable(source.slice(visible)).text, visible.end < line.end ? "..." : "", '\n');
    if (begin == end && !is_first && label.empty()) return;

    gutter("", " |");
    out_.append(1 + cut_before.size() + printable(source.slice({visible.begin, begin})).width, ' ');
    std::string underline(std::max<size_t>(1, printable(source.slice({begin, end})).width), mark.underline);
    paint(mark.style, concat(underline, label.empty() ? "" : " ", printable(label).text));
    out_ += '\n';
  }

  // The lines after the first are indented to line up with it.
  void paragraph(std::string_view title, std::string_view style, std::string_view text) {
    if (text.empty()) return;
    paint(style, concat(title, ':'));
    for (size_t indentation = 1; !text.empty(); indentation = title.size() + 2) {
      std::string_view line = text.substr(0, text.find('\n'));
      text.remove_prefix(std::min(line.size() + 1, text.size()));
      append(out_, std::string(line.empty() ? 0 : indentation, ' '), printable(line).text, '\n');
    }
  }

  const Sources& sources_;
  bool color_;
  size_t gutter_width_ = 1;
  std::string out_;
};

}  // namespace

std::string render_human(const Context& context, const Diagnostic& diagnostic, bool color) {
  return Renderer(context.sources, color).render(diagnostic);
}

}  // namespace xo
