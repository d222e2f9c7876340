// The shell commands of the README and of docs/, as they are written.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { program } from "../commands/common.ts";
import { assertStatus, group, type Scratch } from "../runner/harness.ts";
import { root } from "../runner/process.ts";

const test = group("distribution/manual");

/** These need the network, serve until they are stopped, or run tests. web/ and browser/ test the packages and pages. */
const NOT_RUN = /^(\.\/dev (test|bench|package|playground)|npm |npx |gleam |xo-wasm run --html|.* --watch)/;

const read = (page: string) => fs.readFileSync(path.join(root, page), "utf8");
const blocks = (page: string, language: string) =>
  Array.from(read(page).matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\`$`, "gm")), ([, text]) => text);
const commandsOf = (page: string) =>
  blocks(page, "sh")
    .flatMap((block) => block.trimEnd().split("\n"))
    .filter((line) => !NOT_RUN.test(line));

/** What the pages take a reader to have. */
function prepare(scratch: Scratch): void {
  for (const name of ["dev", "examples"]) fs.symlinkSync(path.join(root, name), scratch.path(name));
  scratch.write("ball.gleam", blocks("docs/games.md", "gleam")[0]);
  scratch.write("gleam.toml", 'name = "app"\nversion = "1.0.0"\n');
  scratch.write("src/app.gleam", program('io.println("app")'));
  scratch.write("test/app_test.gleam", "pub fn sum_test() {\n  assert 1 + 1 == 2\n}\n");
}

const PAGES = fs.globSync(["README.md", "docs/*.md"], { cwd: root });

for (const page of PAGES.filter((page) => commandsOf(page).length > 0)) {
  test(`the commands of ${page} succeed`, async (scratch) => {
    prepare(scratch);
    const moves: string[] = [];
    for (const command of commandsOf(page)) {
      const line = command.replace(" FILE ", " examples/hello.gleam ");
      const outcome = await scratch.shell(['PATH=$(dirname "$XO"):$PATH', ...moves, line].join("\n"));
      if (command.startsWith("cd ")) moves.push(command);
      assertStatus({ ...outcome, stderr: `${command}\n${outcome.stderr}` }, 0);
    }
  });
}

test("each link leads to a file, and to a heading that it has", () => {
  const anchorOf = (heading: string) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  const links = PAGES.flatMap((page) => {
    const prose = read(page).replace(/^```[^]*?^```|`.*?`/gm, "");
    return Array.from(prose.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g), ([link, file, anchor]) => {
      return { page, link, anchor, target: file ? path.join(path.dirname(page), file) : page };
    });
  });
  assert.ok(links.length > PAGES.length);
  for (const { page, link, anchor, target } of links) {
    assert.ok(fs.existsSync(path.join(root, target)), `${page}: ${link}`);
    if (!anchor) continue;
    const anchors = Array.from(read(target).matchAll(/^#+ (.*)/gm), ([, heading]) => anchorOf(heading));
    assert.ok(anchors.includes(anchor), `${page}: ${link}`);
  }
  return Promise.resolve();
});
