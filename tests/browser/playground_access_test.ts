// Themes, the keyboard, and phones.
import assert from "node:assert/strict";
import { group } from "../runner/harness.ts";
import { eventually, Playground, shows } from "./playground.ts";

const test = group("playground/access");

test("follows the system's theme until another is chosen", async () => {
  await using playground = await Playground.open("", { colorScheme: "dark" });
  const { page } = playground;
  const isDark = async () => {
    await playground.reaches("Finished");
    return Number(/\d+/.exec(await page.evaluate(() => getComputedStyle(document.body).backgroundColor))) < 128;
  };
  assert.equal(await isDark(), true);
  await page.emulateMedia({ colorScheme: "light" });
  assert.equal(await isDark(), false);
  await playground.button("Switch between light and dark").click();
  await page.reload();
  assert.equal(await isDark(), true);
});

test("needs no pointer", async () => {
  await using playground = await Playground.open();
  const { page } = playground;
  const keys = async (...names: string[]) => {
    for (const name of names) await page.keyboard.press(name);
  };
  async function tabTo(selector: string): Promise<void> {
    for (let presses = 0; (await page.locator(`${selector}:focus`).count()) === 0; presses++) {
      assert.ok(presses < 20, `Tab does not reach ${selector}`);
      await keys("Tab");
    }
  }
  await playground.reaches("Finished");
  await keys("Tab", "Enter");
  await page.locator("#projects :focus").waitFor();
  await keys("ArrowDown", "ArrowDown", "Enter");
  await playground.prints(/= 42/);

  await tabTo("#files button");
  await keys("ArrowRight");
  await shows(page.locator("#files :focus"), "expression.gleam");
  await tabTo("#editor .cm-content");
  await keys("Escape");
  await tabTo("#divider");
  const width = async () => (await page.locator("#source").boundingBox())!.width;
  const before = await width();
  await keys("ArrowLeft");
  assert.ok((await width()) < before);
  await tabTo("#views button");
  await keys("ArrowRight");
  await tabTo("#entry .cm-content");
  await keys("1", "Enter");
  await shows(playground.lines("transcript"), "› 1\n1 : Int\n");
  await playground.tab("REPL").press("ArrowRight");
  await shows(page.locator("#stage-caption"), /syntax tree/);
  await keys("Control+Enter");
  await shows(page.locator("#views [aria-selected=true]"), "Output");
  await playground.button("Keyboard shortcuts").press("Enter");
  await page.getByText("Leave the editor").waitFor();
});

test("fits a phone, and plays by touch", async () => {
  const viewport = { width: 320, height: 640 };
  await using playground = await Playground.open("", { viewport, isMobile: true, hasTouch: true });
  const { page } = playground;
  await playground.choose("Bounce");
  await playground.reaches("Playing");
  const parts = await page
    .locator("header :is(button, label):visible, #views button, #transport > *, section, footer")
    .all();
  assert.ok(parts.length > 20);
  for (const part of parts) {
    const { x, y, width, height } = (await part.boundingBox())!;
    const name = await part.evaluate((element) => element.outerHTML.slice(0, 80));
    assert.ok(x >= 0 && x + width <= viewport.width && y + height <= viewport.height, `${name} is cut off`);
  }
  await playground.write(
    "import xo/game\npub fn init() { 0 }\npub fn draw(_: Int) { Nil }\n" +
      "pub fn update(taps: Int, _: Float) { case game.was_pressed(game.Pointer) { True -> echo taps + 1 False -> taps } }",
  );
  await playground.prints(/started again/);
  await page.getByRole("application").tap();
  await playground.prints(/\n1\n$/);
});

test("every view has room, and tabs that do not fit have an arrow", async () => {
  const names = Array.from({ length: 8 }, (_, index) => `a_rather_long_name_${index}.gleam`);
  await using playground = await Playground.with(Object.fromEntries(names.map((name) => [name, ""])));
  const { page } = playground;
  await playground.reaches("Library");
  const overflow = (selector: string) => page.locator(selector).evaluate((row) => row.scrollWidth - row.clientWidth);
  for (const width of [320, 760, 820, 1080, 1280]) {
    await page.setViewportSize({ width, height: 800 });
    for (const row of ["#views", "header", "footer"]) assert.equal(await overflow(row), 0, `${row} at ${width}`);
  }
  const [earlier, more] = ["Earlier tabs", "More tabs"].map((title) => page.locator("#source").getByTitle(title));
  assert.deepEqual([await earlier.isVisible(), await more.isVisible()], [false, true]);
  await eventually(async () => {
    await more.dispatchEvent("click");
    assert.deepEqual([await earlier.isVisible(), await more.isVisible()], [true, false]);
  });
});
