// The cases of tests/programs, whose format is in docs/testing.md.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { emitOptions, runEmitted, type Toolchain, TOOLCHAINS } from "./emitted.ts";
import {
  assertContains,
  assertStatus,
  type Case,
  findCases,
  group,
  matrix,
  type Scratch,
  splitMessages,
  tests,
} from "./harness.ts";
import { runCommand } from "./jco.ts";
import { compiler, execute, type Outcome, succeed } from "./process.ts";

/** `told` gives the status that the host reports for a program's own. */
type Judge = (program: Case, outcome: Outcome, told?: (status: number) => number) => void;

const JSON_MESSAGES = ["--message-format", "json"];
const STACK_TRACE = /(^ {2}(at .*|\.\.\.)\n)+$/m;
/** Every run of the suite has every case in these ways. */
const QUICK_WAYS = ["vm", "node -O0", "node -O2"];
export const PLAIN_HOST = path.join(import.meta.dirname, "plain-host.ts");

function flagsOf(program: Case): string[] {
  const file = program.sibling(".flags");
  const own = fs.existsSync(file) ? fs.readFileSync(file, "utf8").trim().split(/\s+/) : [];
  return ["--check-leaks", "--verify", ...own];
}

function header(program: Case, pattern: RegExp): RegExpExecArray {
  return pattern.exec(program.firstLine) ?? assert.fail(`the first line must match ${pattern}`);
}

function assertStreams(program: Case, outcome: Outcome): void {
  assert.equal(outcome.stdout, fs.readFileSync(program.sibling(".out"), "utf8"));
  const errors = program.sibling(".err");
  if (fs.existsSync(errors)) assert.equal(outcome.stderr, fs.readFileSync(errors, "utf8"));
}

const judgeRun: Judge = (program, outcome, told = Number) => {
  assertStatus(outcome, told(Number(/^\/\/ exits with (\d+)/.exec(program.firstLine)?.[1] ?? 0)));
  assertStreams(program, outcome);
};

const judgePanic: Judge = (program, outcome, told = Number) => {
  const [, line, text = ""] = header(program, /^\/\/ panics at line (\d+)(?:: (.*))?$/);
  assertStatus(outcome, told(101));
  assertStreams(program, outcome);
  assert.match(outcome.stderr, new RegExp(`${RegExp.escape(program.entry)}:${line}\\b`));
  assertContains(outcome.stderr, text);
};

/** Leaves out the compiler's warnings, whose locations could otherwise pass for a failure's. */
function withoutWarnings(outcome: Outcome): Outcome {
  return outcome.status === 1 || outcome.status === 70
    ? outcome
    : { ...outcome, stderr: splitMessages(outcome.stderr).rest };
}

async function runInNode(program: Case, flags: string[]): Promise<Outcome> {
  const args = ["run", program.entry, ...flags, ...flagsOf(program), ...JSON_MESSAGES];
  return withoutWarnings(await execute(compiler, args, { cwd: program.cwd }));
}

async function runNatively(program: Case, flags: string[], scratch: Scratch): Promise<Outcome> {
  const args = ["run", program.entry, ...flags, ...flagsOf(program), ...JSON_MESSAGES];
  const outcome = withoutWarnings(await scratch.native(args, { cwd: program.cwd }));
  return flags.includes("-g") || flags.includes("--vm")
    ? { ...outcome, stderr: outcome.stderr.replace(STACK_TRACE, "") }
    : outcome;
}

async function runInQemu(program: Case, level: string, scratch: Scratch): Promise<Outcome> {
  const executable = scratch.path("program");
  const args = [
    "build",
    program.entry,
    level,
    ...flagsOf(program),
    "--target",
    "aarch64-linux-gnu",
    "--static",
    "-o",
    executable,
  ];
  assertStatus(await scratch.native(args, { cwd: program.cwd }), 0);
  return execute("qemu-execve-aarch64", [executable]);
}

/** Other hosts have small stacks, so this also shows that loops of tail calls do not grow theirs. */
async function runElsewhere(program: Case, level: string, scratch: Scratch, host: string): Promise<Outcome> {
  const module = scratch.path("program.wasm");
  const flags = host === "wasmer" ? ["--no-tail-calls"] : [];
  await succeed(compiler, ["build", program.entry, level, ...flagsOf(program), ...flags, "-o", module], {
    cwd: program.cwd,
  });
  if (host !== "wasmer") return execute(process.execPath, ["--no-warnings", PLAIN_HOST, module]);
  const stack = fs.existsSync(program.sibling(".needs-stack")) ? ["--stack-size", String(100 << 20)] : [];
  return execute("wasmer", ["run", "--quiet", ...stack, module], { env: { WASMER_DIR: scratch.path("wasmer") } });
}

/** WASI 0.2 tells only whether a command failed. */
function addComponent(program: Case, level: string, judge: Judge): void {
  const body = async (scratch: Scratch) => {
    const flags = [level, ...flagsOf(program), "--component", "-o", scratch.path("out.wasm")];
    await succeed(compiler, ["build", program.entry, ...flags], { cwd: program.cwd });
    judge(program, await runCommand(scratch), Math.sign);
  };
  const cell = { matrix: "components/programs", case: "any", way: level, member: program.name };
  tests.push({ name: `${cell.matrix}/${program.name} ${level}`, body, cell });
}

function isRefused(program: Case, { language }: Toolchain): boolean {
  const file = program.sibling(".refused");
  return fs.existsSync(file) && fs.readFileSync(file, "utf8").split(/\s+/).includes(language);
}

function addEmitted(program: Case, folder: string, judge: Judge): void {
  for (const [way, toolchain] of Object.entries(TOOLCHAINS)) {
    const body = async (scratch: Scratch) => {
      const flags = [...flagsOf(program), ...emitOptions(toolchain, scratch.directory), ...JSON_MESSAGES];
      const built = await execute(compiler, ["build", program.entry, ...flags], { cwd: program.cwd });
      assertStatus(built, isRefused(program, toolchain) ? 1 : 0);
      if (built.status === 0) return judge(program, await runEmitted(toolchain, scratch.directory));
      const errors = splitMessages(built.stderr).messages.filter(({ severity }) => severity === "error");
      for (const { code, file } of errors) assert.deepEqual([code, file], ["unsupported-feature", program.entry]);
    };
    matrix(`emit/${folder}`)(program.name, way, body);
  }
}

function addExecutions(folder: string, judge: Judge): void {
  for (const program of findCases(folder)) {
    const add = (way: string, run: (scratch: Scratch) => Promise<Outcome>) => {
      const body = async (scratch: Scratch) => judge(program, await run(scratch));
      if (QUICK_WAYS.includes(way)) group(folder)(`${program.name} ${way}`, body);
      else matrix(folder)(program.name, way, body);
    };
    for (const level of ["-O0", "-O2", "-Oz"]) add(`node ${level}`, () => runInNode(program, [level]));
    for (const level of ["-O0", "-O2", "-Oz"]) add(`gc ${level}`, () => runInNode(program, [level, "--gc"]));
    if (program.entry.startsWith("main.")) {
      for (const flags of ["-O0", "-O2", "-O0 --gc", "-Oz --gc"]) {
        add(`split ${flags}`, () => runInNode(program, ["--split", ...flags.split(" ")]));
      }
    }
    for (const flags of ["-O0 -g", "-O2", "-Oz -g", "--jit -O0"]) {
      add(`native ${flags}`, (scratch) => runNatively(program, flags.split(" "), scratch));
    }
    add("vm", (scratch) => runNatively(program, ["--vm"], scratch));
    addComponent(program, "-Oz", judge);
    addEmitted(program, folder, judge);
    const host = fs.existsSync(program.sibling(".needs-tail-calls")) ? "plain-node" : "wasmer";
    for (const level of ["-O0", "-O2"]) {
      add(`${host} ${level}`, (scratch) => runElsewhere(program, level, scratch, host));
      add(`qemu ${level}`, (scratch) => runInQemu(program, level, scratch));
    }
  }
}

async function judgeRejection(program: Case): Promise<void> {
  const [, code, line] = header(program, /^\/\/ error\[([a-z-]+)\] at line (\d+): /);
  const outcome = await execute(compiler, ["check", program.entry, ...JSON_MESSAGES], { cwd: program.cwd });
  assertStatus(outcome, 1);
  const errors = splitMessages(outcome.stderr).messages.filter((message) => message.severity === "error");
  const found = errors.some(
    (error) => error.file === program.entry && error.line === Number(line) && error.code === code,
  );
  assert.ok(found, `no error[${code}] on line ${line}:\n${outcome.stderr}`);
}

export function addProgramTests(): void {
  addExecutions("programs/run", judgeRun);
  addExecutions("programs/panic", judgePanic);
  const test = group("programs/reject");
  for (const program of findCases("programs/reject")) test(program.name, () => judgeRejection(program));
}
