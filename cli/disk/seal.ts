import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  BUILD_FILE,
  BUILD_META,
  LIST,
  PAGE,
  type SiteFile,
  type SiteList,
  STAMP,
} from "../../base/site-list.ts";

function describe(content: string | Buffer): SiteFile {
  return {
    hash: createHash("sha256").update(content).digest("hex"),
    bytes: Buffer.byteLength(content),
  };
}

/** Hidden files are left out, since many hosts refuse to serve them. */
function pathsIn(folder: string, prefix = ""): string[] {
  return readdirSync(join(folder, prefix))
    .filter((name) => !name.startsWith("."))
    .sort()
    .map((name) => prefix + name)
    .flatMap((path) =>
      statSync(join(folder, path)).isDirectory() ? pathsIn(folder, `${path}/`) : [path],
    );
}

/**
 * Lists a finished site's files, and names the build after their content. Call it after the last
 * change to the folder: browsers refuse a file that differs from the list.
 */
export function sealSite(folder: string): SiteList {
  const pagePath = join(folder, PAGE);
  const bare = existsSync(pagePath) ? readFileSync(pagePath, "utf8").replace(STAMP, "") : "";
  if (!bare.includes("</head>")) {
    throw new Error(`${folder} is not a built site: it has no ${PAGE} with a head.`);
  }
  const files = Object.fromEntries(
    pathsIn(folder)
      .filter((path) => path !== LIST && path !== BUILD_FILE)
      .map((path) => [path, describe(path === PAGE ? bare : readFileSync(join(folder, path)))]),
  );
  const build = describe(JSON.stringify(files)).hash.slice(0, 16);
  const page = bare.replace("</head>", `<meta name="${BUILD_META}" content="${build}" /></head>`);
  const list = { build, files: { ...files, [PAGE]: describe(page) } };
  for (const [name, content] of [
    [PAGE, page],
    [LIST, JSON.stringify(list)],
    [BUILD_FILE, JSON.stringify({ build })],
  ] as const) {
    // The old file may be a hard link into the site that this one was copied from.
    rmSync(join(folder, name), { force: true });
    writeFileSync(join(folder, name), content);
  }
  return list;
}
