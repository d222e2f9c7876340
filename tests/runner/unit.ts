// The Catch2 cases of tests/unit. Each gets its own process, so that a crash fails only one.
import path from "node:path";
import { group } from "./harness.ts";
import { binaries, succeed } from "./process.ts";

export async function addUnitTests(): Promise<void> {
  const test = group("unit");
  const program = path.join(binaries, "xo-unit-tests");
  const listing = await succeed(program, ["--list-tests", "--order", "decl", "--reporter", "json"]);
  for (const { name } of (JSON.parse(listing) as { listings: { tests: { name: string }[] } }).listings.tests) {
    // Catch2 reads a name as a pattern.
    const pattern = name.replace(/[^\w ]/g, "\\$&");
    test(name, async () => void (await succeed(program, ["--warn", "NoAssertions", pattern])));
  }
}
