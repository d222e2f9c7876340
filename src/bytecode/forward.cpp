// Lowering names the subject of every `case`. Without the name, a comparison can jump on its own result, and a
// recursive call is seen to be a constructor's last field.
//
//   let t = a < b; switch t { .. }      =>   switch a < b { .. }
//   let rest = map(xs); [y, ..rest]     =>   [y, ..map(xs)]
//
// Only the last binding of a sequence moves, so that length does not become depth.
#include <algorithm>

#include "bytecode/terms.hpp"

namespace xo::bytecode {
namespace {

class Forwarder {
 public:
  explicit Forwarder(Body& body) : body_(body), uses_(body.is_mutable.size()) {}

  void run() {
    count(body_.root);
    for (const TermId sequence : sequences_) forward(body_.terms[sequence].children);
  }

 private:
  void count(TermId id) {
    const Term& term = body_[id];
    if (term.kind == Kind::Variable || term.kind == Kind::Assign) ++uses_[term.value];
    for (const TermId child : term.children) count(child);
    if (term.kind == Kind::Sequence) sequences_.push_back(id);
  }

  void forward(TermList& steps) {
    const size_t last = steps.size() - 1;
    const Term& let = body_[steps[last - 1]];
    if (let.kind != Kind::Let || uses_[let.value] != 1) return;
    TermId* use = first_use(steps[last], let.value);
    if (use == nullptr) return;
    *use = let.children[0];
    steps[last - 1] = steps[last];
    steps.truncate(last);
  }

  bool is_variable(TermId id, Word variable) const {
    return body_[id].kind == Kind::Variable && body_[id].value == variable;
  }

  // Where the variable is read, if nothing before that has an effect or could see one.
  TermId* first_use(TermId& id, Word variable) {
    if (is_variable(id, variable)) return &id;
    Term& term = body_.terms[id];
    // Atoms are shared, so they must not change.
    if (body_.is_atom(id) || term.children.empty()) return nullptr;
    if (term.kind >= Kind::Sequence && term.kind <= Kind::Join) return first_use(term.children[0], variable);
    TermId* child = std::ranges::find_if(
        term.children, [&](TermId each) { return is_variable(each, variable) || !body_.is_stable(each); });
    return child == term.children.end() ? nullptr : first_use(*child, variable);
  }

  Body& body_;
  std::vector<uint32_t> uses_;
  std::vector<TermId> sequences_;
};

}  // namespace

void forward_values(Body& body) {
  Forwarder(body).run();
}

}  // namespace xo::bytecode
