// Finds the Gleam files that a site imports, before any of them is built. So it has Vite load the other modules early.
import fs from "node:fs";
import { type DevEnvironment, type EnvironmentModuleNode, isCSSRequest, type Rollup } from "vite";

/** With `?init`, a file is an instance of its own. */
export const SOURCE = /^([^?]*\.(?:gleam|xo))(\?init)?$/;
export const INSTANCE = "virtual:xo-instance/";

const isShared = (id: string) => SOURCE.test(id) && !id.endsWith("?init") && fs.existsSync(id);

/** Visits each item once, and those that it leads to. A module that cannot be loaded reports that by itself. */
async function walk<Item>(first: Iterable<Item>, follow: (item: Item) => Promise<Iterable<Item>>): Promise<void> {
  const seen = new Set<Item>();
  async function visit(items: Iterable<Item>): Promise<void> {
    const fresh = [...items].filter((item) => !seen.has(item) && seen.add(item));
    await Promise.all(fresh.map(async (item) => visit(await follow(item).catch(() => []))));
  }
  await visit(first);
}

export async function importedInBuild(context: Rollup.PluginContext): Promise<Set<string>> {
  const found = new Set<string>();
  const entries = [...context.getModuleIds()].filter((id) => context.getModuleInfo(id)?.isEntry);
  await walk(entries, async (id) => {
    if (isShared(id)) found.add(id);
    if (SOURCE.test(id) || id.includes(INSTANCE)) return [];
    const module = await context.load({ id, resolveDependencies: true });
    const ids = [...module.importedIds, ...module.dynamicallyImportedIds];
    // Loading an external module would bundle it.
    const resolved = await Promise.all(ids.map((each) => context.resolve(each, id).catch(() => null)));
    return ids.filter((_, index) => !resolved[index]?.external);
  });
  return found;
}

export async function importedInServer(environment: DevEnvironment): Promise<Set<string>> {
  const found = new Set<string>();
  // Bundled dependencies wait for the site's own modules. A style sheet only watches the files that it leads to.
  const mayImport = ({ id, type }: EnvironmentModuleNode) =>
    id !== null &&
    type === "js" &&
    !SOURCE.test(id) &&
    !isCSSRequest(id) &&
    !/\.html$/.test(id) &&
    !id.includes(INSTANCE) &&
    !id.startsWith(`${environment.config.cacheDir}/`);
  await walk([...environment.moduleGraph.idToModuleMap.values()].filter(mayImport), async (module) => {
    if (!module.transformResult) await environment.transformRequest(module.url);
    for (const { id } of module.importedModules) if (id && isShared(id)) found.add(id);
    return [...module.importedModules].filter(mayImport);
  });
  return found;
}
