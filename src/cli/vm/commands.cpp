#include "cli/vm/commands.hpp"

#include <unistd.h>

#include "base/bug.hpp"
#include "base/text.hpp"
#include "cli/test_command.hpp"
#include "cli/vm/bytecode_file.hpp"
#include "cli/vm/prompt.hpp"
#include "cli/vm/system_host.hpp"

namespace xo::cli::vm {
namespace {

constexpr int failure_status = 101;

std::shared_ptr<bytecode::Image> find_bytecode(Session& session) {
  if (session.arguments().options.entry_path.ends_with(bytecode_extension)) return read_bytecode_file(session);
  return driver::compile(session.compilation()).image;
}

void build(Session& session) {
  if (const auto image = find_bytecode(session)) session.write_output(bytecode_file(*image));
}

[[noreturn]] void interpret(const bytecode::Image& image, const Arguments& arguments) {
  const auto host = open_system(arguments.command_line());
  bytecode::Machine machine(image, *host);
  const bytecode::Outcome outcome = machine.run(image.start);
  if (outcome.ending == bytecode::Ending::Returned) end_program(0);
  if (outcome.ending == bytecode::Ending::Exited) end_program(static_cast<int64_t>(outcome.value));
  write_now(STDERR_FILENO, concat(machine.describe(outcome), '\n', machine.show_trace()));
  end_program(failure_status);
}

void run(Session& session) {
  if (const auto image = find_bytecode(session)) run_or_test(session, [&] { interpret(*image, session.arguments()); });
}

void print_stage(Session& session) {
  if (session.arguments().options.print_stage <= driver::Stage::Bytecode) return session.print_shared_stage();
  session.report(Code::Usage, "the virtual machine does not use MIR, so `--vm` has no such stage");
}

}  // namespace

void carry_out(Session& session) {
  switch (session.arguments().command) {
    case Command::Build: return build(session);
    case Command::Test:
    case Command::Run: return run(session);
    case Command::Check: return driver::check(session.compilation());
    case Command::Ir: return print_stage(session);
    case Command::Repl: return run_prompt(session);
    default: bug("this command has no `--vm`");
  }
}

}  // namespace xo::cli::vm
