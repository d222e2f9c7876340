// A failing program prints its own stack trace, with no tool and no reader of DWARF. Each call is followed by a label,
// and a table gives the text for each label:
//
//   call f                       call f
//                       =>    1: (in the table) 1b, "  at main.g (main.gleam:7)\n"
#include "llvm-backend/stack_traces.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include <map>

#include "base/text.hpp"

namespace xo::native {
namespace {

std::string in_table(int part, std::string_view content) {
  return concat(".pushsection .rodata.xo_calls, ", part, ", \"a\"\n.balign 4\n", content, "\n.popsection\n");
}

// The runtime's inner workings and generated code would only be noise.
std::string lines_of(const llvm::DILocation* location) {
  std::string lines;
  for (; location; location = location->getInlinedAt()) {
    const llvm::DISubprogram* function = location->getScope()->getSubprogram();
    const std::string_view name = function->getName();
    if (location->getLine() == 0 || function->isArtificial()) continue;
    append(lines, "  at ", name, " (", std::string_view(location->getFilename()), ':', location->getLine(), ")\n");
  }
  return lines;
}

}  // namespace

void mark_calls(llvm::Module& module) {
  std::map<std::string, size_t> texts;
  auto* no_operands = llvm::FunctionType::get(llvm::Type::getVoidTy(module.getContext()), false);
  for (llvm::Function& function : module) {
    for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
      auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
      if (!call || call->isMustTailCall() || llvm::isa<llvm::IntrinsicInst>(call)) continue;
      const size_t text = texts.try_emplace(lines_of(call->getDebugLoc()), texts.size()).first->second;
      const std::string mark = concat("1:\n", in_table(1, concat(".long 1b - ., .Lxo_lines", text, " - .")));
      llvm::IRBuilder<> builder(call->getNextNode());
      builder.SetCurrentDebugLocation(call->getDebugLoc());
      builder.CreateCall(llvm::InlineAsm::get(no_operands, mark, "", true));
    }
  }
  std::string table = in_table(0, concat(first_call_symbol, ':')) + in_table(2, concat(last_call_symbol, ':'));
  for (const auto& [lines, index] : texts) {
    // As numbers, so that no name can be taken for assembly.
    const std::string bytes = join(lines, "", [](unsigned char byte) { return concat(int{byte}, ','); });
    table += in_table(3, concat(".Lxo_lines", index, ": .byte ", bytes, '0'));
  }
  module.appendModuleInlineAsm(table);
}

}  // namespace xo::native
