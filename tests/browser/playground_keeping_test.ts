// Stored work and share links.
import assert from "node:assert/strict";
import fs from "node:fs";
import type { Page } from "playwright-core";
import { program } from "../commands/common.ts";
import { group } from "../runner/harness.ts";
import { eventually, fragmentOf, Playground, shows } from "./playground.ts";

const test = group("playground/keeping");

// Users have links and storage like these, so they must never be changed to suit the code.
const VERSION_1_LINK =
  "#v1.H4sIAAAAAAAAA0WNQQrCMBBFrxL-SiFU3BY8hUvjIm3HOJBMShq1UnoWL-KuF5MWrdv3ee8PyJw9ocTRhtYTNC7sqUN5GiA2zEuwLEUfoZGpzyjBoY0pK-fJhh1HI1_gudo9Ymo6I0Y4Fm1iyV42CytcIsosbmsEo17rq1Qsvf9Le6tUHaXL6meqgzJwaXpPL9VwfTWYU2cNT3fyKLGHRqAQ03MJC9mE8QNQZN0n4wAAAA";
const VERSION_1_STORAGE = {
  "xo-playground/v1/open": "project/1798257600000-7",
  "xo-playground/v1/theme": "dark",
  "xo-playground/v1/project/1798257600000-7":
    '{"title":"Old","files":[{"name":"main.xo","text":"echo 6 * 7"}],"level":"0","memory":"linear"}',
};

const printing = (word: string) => program(`io.println("${word}")`);

test("work survives a reload, an example and a link", async () => {
  await using playground = await Playground.open();
  const { page } = playground;
  await playground.write(printing("mine"));
  await page.reload();
  await playground.prints("mine\n");

  await playground.choose("Hello, world");
  await playground.prints("Hello, world!\n");
  await page.goto(playground.url + fragmentOf({ "main.gleam": printing("theirs") }));
  await playground.prints("theirs\n");
  await page.reload();
  await playground.prints("theirs\n");
  await playground.write(printing("ours"));
  await playground.prints("ours\n");
  await page.reload();
  await playground.prints("ours\n");
  await playground.choose("Welcome");
  await playground.prints("mine\n");

  page.once("dialog", (dialog) => void dialog.accept());
  await playground.button(/^Examples and your work/).click();
  await playground.button("Delete Shared").click();
  await playground.button(/^Examples and your work/).click();
  await shows(page.locator(".stored b"), "Welcome");
});

test("two tabs do not overwrite each other", async () => {
  await using playground = await Playground.open();
  await playground.write(printing("first"));
  const other = await playground.page.context().newPage();
  await other.goto(playground.url);
  await other.locator("#editor .cm-content").press("Control+a");
  await other.keyboard.insertText(printing("second"));
  await shows(other.locator("#console .cm-line"), "second\n");
  await playground.write(printing("third"));
  const stored = await playground.page.evaluate(() => Object.values(localStorage).join());
  assert.deepEqual(stored.match(/first|second|third/g)?.sort(), ["second", "third"]);
  await playground.notifies(
    /^Another tab changed “Welcome”, so your edits here are now a new project, “Welcome \(copy\)”/,
  );
  await shows(playground.page.locator("#project-title"), "Welcome (copy)");
  await Promise.all([other.reload(), playground.page.reload()]);
  await shows(other.locator("#console .cm-line"), "second\n");
  await playground.prints("third\n");
  await playground.notifies("");
});

test("a link carries the files and the options", async () => {
  await using playground = await Playground.open(VERSION_1_LINK, {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  const { page } = playground;
  await playground.prints("grüß dich\n");
  assert.ok(await page.getByRole("radio", { name: "O1" }).isChecked());

  await playground.tab("lib/words.gleam").click();
  await playground.write('pub const greeting = "😀 again"');
  await page.getByRole("radio", { name: "O0" }).check();
  await playground.button("Share").click();
  await playground.button("Copy link").click();
  await playground.button("Copied").waitFor();
  const stranger = await page.context().browser()!.newPage();
  await stranger.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await shows(stranger.locator("#console .cm-line"), "😀 again\n");
  await shows(stranger.locator("#files button"), "main.xo\nlib/words.gleam");
});

test("a damaged link says so and loses nothing", async () => {
  await using playground = await Playground.open();
  const { page } = playground;
  await playground.write(printing("mine"));
  const faults: [string, RegExp][] = [
    [VERSION_1_LINK.slice(0, -3), /is damaged/],
    [VERSION_1_LINK.slice(0, 60) + VERSION_1_LINK.slice(60).replace(/[a-z]/, "0"), /is damaged/],
    ["#nonsense%", /is damaged/],
    [fragmentOf({ "../up.gleam": "" }), /is damaged/],
    [fragmentOf({}), /is damaged/],
    [fragmentOf({ "main.gleam": " ".repeat(50 << 20) }), /more than 4 MB/],
    [VERSION_1_LINK.replace("v1", "v2"), /newer playground/],
  ];
  for (const [fragment, message] of faults) {
    await page.goto(playground.url + fragment);
    await shows(page.locator("#notice:visible p"), message);
    await playground.button("Dismiss").click();
  }
  await page.reload();
  await shows(page.locator("#notice:visible p"), /newer playground/);
  await playground.prints("mine\n");
  await playground.choose("Hello, world");
  await playground.notifies("");
});

test("stored work of version 1 opens, and damaged work is left alone", async () => {
  await using playground = await Playground.open();
  const { page } = playground;
  await playground.reaches("Finished");
  const storage = { ...VERSION_1_STORAGE, "xo-playground/v1/project/1-1": "{ torn" };
  await page.evaluate(
    (items) => Object.entries(items).forEach(([key, value]) => localStorage.setItem(key, value)),
    storage,
  );
  await page.reload();
  await playground.prints("main.xo:1\n42\n");
  await shows(page.locator("#notice p"), /Some saved work is damaged/);
  assert.deepEqual(await page.evaluate(() => ({ ...localStorage })), storage);
  assert.equal(await page.evaluate(() => getComputedStyle(document.body).colorScheme), "dark");
});

test("full storage is reported at each edit, and nothing is lost while the page is open", async () => {
  await using playground = await Playground.open();
  await playground.reaches("Finished");
  await playground.page.evaluate(() => {
    for (let size = 1 << 23; size > 0; size >>= 1) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {
        // A smaller one may fit.
      }
    }
  });
  await playground.write(printing("unsaved"));
  await playground.prints("unsaved\n");
  await playground.notifies(/cannot be saved/);
  await playground.button("Dismiss").click();
  await playground.write(printing("still unsaved"));
  await playground.notifies(/cannot be saved/);
  const warning = playground.page.locator("footer").getByText("Not saved");
  await warning.waitFor();
  await playground.choose("Hello, world");
  await playground.prints("Hello, world!\n");
  await playground.choose("Welcome");
  await playground.prints("still unsaved\n");

  await playground.page.evaluate(() => localStorage.clear());
  await playground.write(printing("saved"));
  await playground.notifies("");
  await warning.waitFor({ state: "hidden" });
  await playground.page.reload();
  await playground.prints("saved\n");
});

test("CRLF and a byte-order mark change nothing", async () => {
  await using playground = await Playground.with({ "main.xo": '\uFEFFlet a = 1 + "b"\r\necho a\r\n' });
  await shows(playground.page.locator(".cm-lintRange-error"), '"b"');
  await shows(playground.lines("editor"), 'let a = 1 + "b"\necho a\n');
});

test("each tab keeps its own project, and Back returns to the one before", async () => {
  await using playground = await Playground.open();
  const { page } = playground;
  await playground.reaches("Finished");
  const other = await page.context().newPage();
  await other.goto(playground.url + fragmentOf({ "main.gleam": printing("theirs") }));
  await shows(other.locator("#state"), "Finished");
  await other.locator("#editor .cm-content").press("Enter");
  await eventually(async () => assert.ok(await page.evaluate(() => history.state as unknown)));
  await page.reload();
  await playground.prints(/●/);

  await playground.write(printing("mine"));
  await playground.choose("Hello, world");
  await playground.visit({ "main.gleam": printing("linked") });
  await playground.choose("Shared");
  await playground.prints("theirs\n");
  for (const output of ["linked\n", "Hello, world!\n", "mine\n"]) {
    await page.goBack();
    await playground.prints(output);
  }
  await page.goForward();
  await playground.prints("Hello, world!\n");
});

test("the user's work comes first in the menu, and can be renamed", async () => {
  await using playground = await Playground.open();
  const { page } = playground;
  const fromMenu = async (name: string) => {
    await playground.button(/^Examples and your work/).click();
    await playground.button(name).click();
  };
  await fromMenu("Rename");
  await playground.name("First");
  await shows(page.locator("#project-title"), "First");
  await playground.choose("Hello, world");
  await fromMenu("Rename First");
  await playground.name("Zweites Stück");
  await page.reload();
  await playground.button(/^Examples and your work/).click();
  await shows(page.locator("#projects :is(h2, b)"), /^Your work\nZweites Stück\nGleam\nWelcome\n/);
});

interface Expected {
  title: string;
  files: { name: string; text: string }[];
  level: string;
  memory: string;
}

async function holds(page: Page, { title, files, level, memory }: Expected, output: string): Promise<void> {
  await shows(page.locator("#project-title"), title);
  await shows(page.locator("#console .cm-line"), output);
  await shows(page.locator("#files button"), files.map(({ name }) => name).join("\n"));
  for (const { name, text } of files) {
    await page.getByRole("tab", { name, exact: true }).click();
    await shows(page.locator("#editor .cm-line"), text);
  }
  const checked = page.locator("#options :checked");
  assert.deepEqual(await checked.evaluateAll((all: HTMLInputElement[]) => all.map(({ value }) => value)), [
    memory,
    level,
  ]);
}

test("all that the first release stored or shared opens whole", async () => {
  const { share, storage } = JSON.parse(
    fs.readFileSync(`${import.meta.dirname}/stored/playground-v1.json`, "utf8"),
  ) as {
    share: { fragment: string; expected: Expected; expectedOutput: string };
    storage: Record<"localStorage" | "expectedOutput", Record<string, string>> & {
      expectedOpen: string;
      expected: Record<string, Expected>;
    };
  };
  await using playground = await Playground.open(`#${share.fragment}`);
  const { page } = playground;
  await holds(page, share.expected, share.expectedOutput);

  await page.evaluate((items) => void Object.assign(localStorage, items), storage.localStorage);
  await page.goto(playground.url);
  await holds(page, storage.expected[storage.expectedOpen], storage.expectedOutput[storage.expectedOpen]);
  for (const [key, expected] of Object.entries(storage.expected)) {
    await playground.choose(expected.title);
    await holds(page, expected, storage.expectedOutput[key]);
  }
  assert.deepEqual(await page.evaluate(() => ({ ...localStorage })), storage.localStorage);

  // That release allowed these names.
  await playground.visit({ "main.xo": "echo 1", "type.gleam": "", "gleam/io.gleam": "" });
  await playground.prints("main.xo:1\n1\n");
});
