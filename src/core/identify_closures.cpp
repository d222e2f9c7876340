// Gives an identity to the closures of each type that is passed to FFI files, where two closures are the same only if
// one evaluation made both. An address would not do: closures are copied, merged and made static.
//
//   adder/1(n)   =>   adder/1(n, next serial)
//   closure_identity(f)   =>   switch f { adder/1(_, serial) -> serial; double -> -2; the host's -> 0 }
//
// A named function is numbered by its variant, and a constant's closure while compiling. Both are below zero.
#include <algorithm>
#include <map>
#include <utility>

#include "base/text.hpp"
#include "core/boundary/glue.hpp"
#include "core/passes.hpp"

namespace xo::core {
namespace {

bool asks_of_closure(const Node& node, Primitive primitive) {
  return node.op == Op::Primitive && node.primitive() == primitive;
}

class ClosureNumbering {
 public:
  ClosureNumbering(Context& context, Program& program) : context_(context), program_(program) {}

  void run() {
    const IdRange<FunctionId> functions = program_.functions.ids();
    for (const FunctionId id : functions) {
      for (const NodeId node : program_.functions[id].nodes.ids()) answer(id, node);
    }
    if (identifiers_.empty()) return;
    next_serial_ = add_counter();
    for (const FunctionId id : functions) {
      for (const NodeId node : program_.functions[id].nodes.ids()) add_serial(program_.functions[id], node);
    }
  }

 private:
  bool is_hosted(const Variant& closure) const { return closure.fields == TypeList{program_.host_function}; }
  bool is_lambda(const Variant& closure) const {
    const bool is_named = closure.identity < 0 && closure.fields.empty();
    return closure.code && program_.functions[closure.code].info.is_lambda && !is_named && !is_hosted(closure);
  }

  void answer(FunctionId id, NodeId asking) {
    Node node = program_.functions[id].nodes[asking];
    if (!asks_of_closure(node, Primitive::ClosureIdentity) && !asks_of_closure(node, Primitive::ClosureHost)) return;
    const TypeId type = program_.functions[id].nodes[node.children[0]].type;
    if (asks_of_closure(node, Primitive::ClosureIdentity)) {
      node = {.op = Op::Call, .type = word_type, .target = identifier(type).index, .children = node.children};
    } else {
      const std::vector<Variant>& closures = program_.types.variants(type);
      const auto hosted = std::ranges::find_if(closures, [&](const Variant& each) { return is_hosted(each); });
      const auto variant = static_cast<uint32_t>(hosted - closures.begin());
      node = hosted == closures.end()
                 ? Node{Op::Unreachable, node.type}
                 : Node{.op = Op::Field, .type = node.type, .variant = variant, .children = node.children};
    }
    program_.functions[id].nodes[asking] = std::move(node);
  }

  // Also gives each lambda of the type a last capture, for its serial number.
  FunctionId identifier(TypeId type) {
    FunctionId& known = identifiers_[type];
    if (known) return known;
    std::vector<Variant>& closures = program_.types.variants(type);
    Glue glue(program_, context_.symbols, concat("identity<", program_.types.show(type), '>'));
    const VariableId subject = glue.parameter(type);
    std::map<int64_t, uint32_t> firsts;
    const auto identity_of = [&](uint32_t variant) {
      Variant& closure = closures[variant];
      if (is_hosted(closure)) return glue.word(0);
      if (!is_lambda(closure)) {
        // Some functions have a variant for each mention.
        const uint32_t first =
            closure.identity < 0 ? firsts.try_emplace(closure.identity, variant).first->second : variant;
        return glue.word(-1 - int64_t{first});
      }
      Function& code = program_.functions[closure.code];
      code.parameters.insert(code.parameters.begin() + std::ssize(closure.fields), code.variables.add({{}, word_type}));
      closure.fields.push_back(word_type);
      return glue.field(glue.get(subject), variant, closure.fields.size() - 1, word_type);
    };
    const NodeId body = closures.empty() ? glue.unreachable(word_type)
                                         : glue.choose(glue.get(subject), word_type, closures.size(), identity_of);
    return known = program_.functions.add(glue.finish(body));
  }

  FunctionId add_counter() {
    const GlobalId last = program_.globals.add({"last closure", word_type});
    Glue glue(program_, context_.symbols, "next closure");
    const NodeId read = glue.add({Op::Global, word_type, last.index});
    const VariableId serial = glue.keep(glue.primitive(Primitive::Add, word_type, {read, glue.word(1)}));
    glue.run(glue.add({.op = Op::SetGlobal, .type = nil_type, .target = last.index, .children = {glue.get(serial)}}));
    return program_.functions.add(glue.finish(glue.get(serial)));
  }

  void add_serial(Function& function, NodeId id) {
    const Node& node = function.nodes[id];
    if (node.op != Op::Construct || !identifiers_.contains(node.type)) return;
    if (!is_lambda(program_.types.variants(node.type)[node.variant])) return;
    const NodeId serial =
        function.nodes.add(function.is_constant ? Node{.op = Op::Number, .type = word_type, .value = --last_constant_}
                                                : Node{Op::Call, word_type, next_serial_.index});
    function.nodes[id].children.push_back(serial);
  }

  Context& context_;
  Program& program_;
  std::map<TypeId, FunctionId> identifiers_;
  FunctionId next_serial_;
  int64_t last_constant_ = -int64_t{UINT32_MAX};
};

}  // namespace

void identify_closures(Context& context, Program& program) {
  if (program.host_function) ClosureNumbering(context, program).run();
}

}  // namespace xo::core
