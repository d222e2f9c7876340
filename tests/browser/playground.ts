// Drives the playground as a user does, for its tests and its benchmark.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { unzipSync } from "fflate";
import type { Browser, BrowserContextOptions, Locator, Page } from "playwright-core";
import type { Scratch } from "../runner/harness.ts";
import { buildWeb, SITE } from "../web/support.ts";
import { launch, serve, type Site } from "./chromium.ts";

const PATIENCE_MILLISECONDS = 60_000;

export function fragmentOf(files: Record<string, string>, settings: object = {}): string {
  const list = Object.entries(files).map(([name, text]) => ({ name, text }));
  const project = { title: "Shared", files: list, level: "0", memory: "linear", ...settings };
  return `#v1.${gzipSync(JSON.stringify(project)).toString("base64url")}`;
}

/** Repeats a check until it passes, or throws its last failure. */
export async function eventually<Result>(check: () => Promise<Result>): Promise<Result> {
  for (const deadline = Date.now() + PATIENCE_MILLISECONDS; ; await sleep(25)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export async function shows(locator: Locator, expected: string | RegExp): Promise<void> {
  await eventually(async () => {
    const text = (await locator.allTextContents()).join("\n");
    if (typeof expected === "string") assert.equal(text, expected);
    else assert.match(text, expected);
  });
}

let shared: Promise<Browser> | undefined;
let users = 0;

/** Starting a browser costs more than most tests, so those that overlap or follow each other share one. */
function borrowBrowser(): Promise<Browser> {
  users++;
  return (shared ??= launch());
}

async function returnBrowser(): Promise<void> {
  await sleep(500);
  if (--users > 0) return;
  const idle = shared!;
  shared = undefined;
  await (await idle).close();
}

/** When it is closed, it checks that the page threw nothing and fetched nothing from elsewhere. */
export class Playground implements AsyncDisposable {
  readonly page: Page;
  readonly url: string;
  /** The addresses that gave an answer. */
  readonly fetched: string[] = [];
  readonly #errors: string[] = [];
  readonly #site: Site;
  #visits = 0;

  private constructor(site: Site, page: Page) {
    [this.#site, this.page, this.url] = [site, page, site.url];
    page.setDefaultTimeout(PATIENCE_MILLISECONDS);
    page.on("pageerror", (error) => this.#errors.push(error.stack ?? error.message));
    page.context().on("response", (response) => /^http/.test(response.url()) && this.fetched.push(response.url()));
  }

  static async open(fragment = "", options: BrowserContextOptions = {}): Promise<Playground> {
    await buildWeb();
    const [browser, site] = await Promise.all([borrowBrowser(), serve(SITE, "/any/prefix/")]);
    const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
    const playground = new Playground(site, await context.newPage());
    await playground.page.goto(site.url + fragment);
    return playground;
  }

  static with(files: Record<string, string>, settings: object = {}): Promise<Playground> {
    return Playground.open(fragmentOf(files, settings));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.page.context().close();
    void returnBrowser();
    await this.#site[Symbol.asyncDispose]();
    assert.deepEqual([...this.#errors, ...this.fetched.filter((address) => !address.startsWith(this.url))], []);
  }

  get editor(): Locator {
    return this.page.locator("#editor .cm-content");
  }

  /** The lines in sight. */
  lines(panel: "editor" | "console" | "listing" | "transcript" | "entry"): Locator {
    return this.page.locator(`#${panel} .cm-line`);
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  tab(name: string): Locator {
    return this.page.getByRole("tab", { name, exact: true });
  }

  /** Matches all the notices, a line for each. */
  notifies(expected: string | RegExp): Promise<void> {
    return shows(this.page.locator("#notice p"), expected);
  }

  prints(expected: string | RegExp): Promise<void> {
    return shows(this.lines("console"), expected);
  }

  reaches(state: string): Promise<void> {
    return shows(this.page.locator("#state"), state);
  }

  async write(text: string): Promise<void> {
    await this.editor.press("Control+a");
    await this.page.keyboard.insertText(text);
  }

  async choose(title: string): Promise<void> {
    await this.button(/^Examples and your work/).click();
    await this.page.locator("#projects b").getByText(title, { exact: true }).first().click();
    await shows(this.page.locator("#project-title"), title);
  }

  /** Answers the dialog that asks for a name. */
  async name(text: string): Promise<void> {
    await this.page.locator("#name").fill(text);
    await this.page.keyboard.press("Enter");
  }

  /** Goes to a share link of these files, in the same page. */
  async visit(files: Record<string, string>, settings: object = {}): Promise<void> {
    const title = `Visit ${++this.#visits}`;
    await this.page.goto(this.url + fragmentOf(files, { title, ...settings }));
    await shows(this.page.locator("#project-title"), "title" in settings ? String(settings.title) : title);
  }

  /** Drops files and folders from the disk onto the editor. */
  async drop(...files: string[]): Promise<void> {
    const session = await this.page.context().newCDPSession(this.page);
    for (const type of ["dragEnter", "dragOver", "drop"] as const) {
      const data = { items: [], files, dragOperationsMask: 1 };
      await session.send("Input.dispatchDragEvent", { type, x: 200, y: 300, data });
    }
    await session.detach();
  }

  /** Gives the name of what is saved in the scratch directory. A zip is also unpacked there. */
  async download(scratch: Scratch, item: RegExp): Promise<string> {
    await this.button("Download").click();
    const [saved] = await Promise.all([this.page.waitForEvent("download"), this.button(item).click()]);
    const name = saved.suggestedFilename();
    await saved.saveAs(scratch.path(name));
    const unpacked = name.endsWith(".zip") ? unzipSync(scratch.read(name)) : {};
    for (const [file, bytes] of Object.entries(unpacked)) scratch.write(file, bytes);
    return name;
  }

  /** The bytes of each file that has been fetched, by its path. */
  gzippedSizes(): Map<string, number> {
    const files = this.fetched.map((address) => address.slice(this.url.length) || "index.html");
    return new Map(files.map((file) => [file, gzipSync(fs.readFileSync(path.join(SITE, file))).length]));
  }

  /** The red, green and blue at the middle of the game's screen. */
  colour(): Promise<number[]> {
    const canvas = this.page.frameLocator("iframe").locator("canvas");
    return canvas.evaluate((element: HTMLCanvasElement) => {
      const context = new OffscreenCanvas(1, 1).getContext("2d")!;
      context.drawImage(element, -(element.width >> 1), -(element.height >> 1));
      return [...context.getImageData(0, 0, 1, 1).data.subarray(0, 3)];
    });
  }

  /** A picture of the game's screen. */
  picture(): Promise<string> {
    const canvas = this.page.frameLocator("iframe").locator("canvas");
    return canvas.evaluate((element: HTMLCanvasElement) => element.toDataURL());
  }
}
