// Lists Core as indented text.
#include "base/text.hpp"
#include "core/literal_text.hpp"
#include "core/passes.hpp"

namespace xo::core {
namespace {

class Printer {
 public:
  Printer(const Context& context, Program& program, const Function& function, std::string& out)
      : context_(context), program_(program), function_(function), out_(out) {}

  void print_function() {
    append(out_, function_.is_constant ? "const " : "fn ", function_.info.name, '(',
           join(function_.parameters, ", ", [&](VariableId parameter) { return declaration(parameter); }), ") -> ",
           program_.types.show(function_.result));
    if (function_.info.import) {
      append(out_, " = import ", show_bytes(function_.info.import->module), ' ',
             show_bytes(function_.info.import->name));
    }
    if (function_.body) print_block(function_.body);
    out_ += "\n\n";
  }

 private:
  std::string name(VariableId variable) const {
    Symbol symbol = function_.variables[variable].name;
    return concat(symbol ? context_.symbols[symbol] : "", '%', variable.index);
  }

  std::string declaration(VariableId variable) const {
    const Variable& info = function_.variables[variable];
    return concat(info.is_mutable ? "mut " : "", name(variable), ": ", program_.types.show(info.type));
  }

  std::string variant_name(TypeId type, int64_t variant) const {
    return program_.types.has_variants(type) ? program_.types.variants(type)[variant].name : std::to_string(variant);
  }

  void new_line() { append(out_, '\n', std::string(2 * depth_, ' ')); }

  void print_block(NodeId body) {
    const Node& node = function_.nodes[body];
    out_ += " {";
    ++depth_;
    for (NodeId step : node.op == Op::Sequence ? node.children : NodeList{body}) {
      new_line();
      print(step);
    }
    --depth_;
    new_line();
    out_ += '}';
  }

  void print_call(std::string_view head, std::span<const NodeId> arguments) {
    append(out_, head, '(');
    std::string_view separator;
    for (NodeId argument : arguments) {
      out_ += std::exchange(separator, ", ");
      print(argument);
    }
    out_ += ')';
  }

  void print_prefixed(std::string_view prefix, std::span<const NodeId> operands) {
    out_ += prefix;
    for (NodeId operand : operands) print(operand);
  }

  void print_handler(std::string_view head, const Node& handler) {
    std::span<const NodeId> parameters(handler.children.data(), handler.children.size() - 1);
    append(out_, head, '(',
           join(parameters, ", ", [&](NodeId node) { return declaration(function_.nodes[node].variable()); }), ')');
    print_block(handler.children.back());
  }

  void print_construct(const Node& node) {
    if (node.type == string_type && function_.nodes[node.children[0]].op == Op::Bytes) return print(node.children[0]);
    std::string head = program_.types.has_variants(node.type) ? variant_name(node.type, node.variant) : "Slots";
    if (program_.types[node.type].kind == TypeKind::Function) head = "closure " + head;
    if (node.children.empty()) return append(out_, head);
    print_call(head, node.children);
  }

  void print_switch(const Node& node) {
    print_prefixed("switch ", {node.children.data(), 1});
    for (NodeId id : node.children.from(1)) {
      const Node& outcome = function_.nodes[id];
      new_line();
      bool is_case = outcome.op == Op::Case;
      out_ += is_case ? "case " + variant_name(function_.nodes[node.children[0]].type, outcome.value) : "else";
      print_block(is_case ? outcome.children[0] : id);
    }
  }

  void print_join(const Node& node) {
    out_ += "join";
    print_block(node.children[0]);
    for (NodeId handler : node.children.from(1)) {
      new_line();
      print(handler);
    }
  }

  void print(NodeId id) {
    const Node& node = function_.nodes[id];
    switch (node.op) {
      case Op::Number: return append(out_, show_number(node.value, node.type));
      case Op::Bytes: return append(out_, show_bytes(context_.symbols[Symbol(node.target)]));
      case Op::Site: return append(out_, '@', program_.paths[FileId(node.target)], ':', node.value);
      case Op::Variable: return append(out_, name(node.variable()));
      case Op::Let: return print_prefixed(concat("let ", declaration(node.variable()), " = "), node.children);
      case Op::Assign: return print_prefixed(concat(name(node.variable()), " = "), node.children);
      case Op::Global: return append(out_, program_.globals[node.global()].name);
      case Op::SetGlobal: return print_call("set " + program_.globals[node.global()].name, node.children);
      case Op::Constant:
      case Op::FunctionValue: return append(out_, program_.functions[node.function()].info.name);
      case Op::Call: return print_call(program_.functions[node.function()].info.name, node.children);
      case Op::Lambda:
        print_call("fn capturing", node.children.from(1));
        return print_handler(" ", function_.nodes[node.children[0]]);
      case Op::Apply: return print_call("apply", node.children);
      case Op::Primitive: return print_call(name_of(node.primitive()), node.children);
      case Op::Construct: return print_construct(node);
      case Op::Field:
        print(node.children[0]);
        return append(out_, '.', variant_name(function_.nodes[node.children[0]].type, node.variant), '.', node.target);
      case Op::Sequence:
      case Op::Case: out_ += "do"; return print_block(id);
      case Op::Switch: return print_switch(node);
      case Op::Join: return print_join(node);
      case Op::Handler: return print_handler(concat("at L", node.target), node);
      case Op::Jump: return print_call(concat("jump L", node.target), node.children);
      case Op::Return: return print_prefixed("return ", node.children);
      case Op::Unreachable: return append(out_, "unreachable");
    }
  }

  const Context& context_;
  Program& program_;
  const Function& function_;
  std::string& out_;
  size_t depth_ = 0;
};

}  // namespace

std::string print(const Context& context, Program& program, Listed listed) {
  std::string out;
  for (const Function& function : program.functions) {
    if (function.is_user_code || listed == Listed::Everything)
      Printer(context, program, function, out).print_function();
  }
  return out;
}

}  // namespace xo::core
