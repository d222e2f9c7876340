// Binaryen, wabt, markdown-it and the rest of the compiler are large, so each is loaded when it is first called. The compiler cannot
// wait, so that call is abandoned and made again.
import type { Binaryen } from "./binaryen.ts";

type Wabt = Pick<Awaited<ReturnType<typeof import("wabt")>>, "readWasm">;

class NotLoaded extends Error {
  readonly load: () => Promise<void>;

  constructor(load: () => Promise<void>) {
    super("a tool is not loaded yet");
    this.load = load;
  }
}

export function lazily<Tool>(load: () => Promise<Tool>): () => Tool {
  let tool: Tool | undefined;
  return () => {
    if (tool) return tool;
    throw new NotLoaded(async () => void (tool = await load()));
  };
}

export const binaryen = lazily(async () => (await import("binaryen")).default as unknown as Binaryen);
export const wabt = lazily<Wabt>(async () => (await import("wabt")).default());
/** By default it shows any HTML as text, and refuses links that run scripts. */
export const markdown = lazily<{ render: (text: string) => string }>(async () =>
  (await import("markdown-it")).default(),
);

/** Repeats an attempt until the tools that it needs are there. */
export async function withTools<Result>(attempt: () => Promise<Result>): Promise<Result> {
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof NotLoaded)) throw error;
      await error.load();
    }
  }
}
