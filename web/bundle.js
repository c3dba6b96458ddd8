// Joins the page, the worker, the core and their licences into one file. Usage: node bundle.js BUILD_FOLDER

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { po } from "gettext-parser";

const mostBytes = 3_000_000;
const web = fileURLToPath(new URL(".", import.meta.url));
const built = resolve(process.argv[2] ?? join(web, "../build/web"));

/** @param {string[]} path */
const read = (...path) => readFileSync(resolve(web, ...path), "utf8");

/** The program's translations of the messages that the page's sources hold. */
function spanish() {
  const names = readdirSync(join(web, "src"), { recursive: true, encoding: "utf8" });
  const sources = names.flatMap((name) => (/\.tsx?$/.test(name) ? read("src", name) : [])).join("\n");
  const catalogues = readdirSync(join(web, "../po/es")).map((name) => po.parse(read("../po/es", name)));
  const entries = catalogues.flatMap(({ translations }) => Object.values(translations[""] ?? {}));
  const used = entries.filter(({ msgid }) => msgid && sources.includes(JSON.stringify(msgid)));
  return JSON.stringify(Object.fromEntries(used.map(({ msgid, msgstr }) => [msgid, msgstr[0]])));
}

/** @type {import("esbuild").Plugin} */
const builtModules = {
  name: "built",
  setup(plugin) {
    plugin.onResolve({ filter: /^built:core$/ }, () => ({ path: join(built, "core.js") }));
    plugin.onResolve({ filter: /^built:spanish$/ }, ({ path }) => ({ path, namespace: "built" }));
    plugin.onLoad({ filter: /./, namespace: "built" }, () => ({ contents: spanish(), loader: "json" }));
  },
};

/** @param {string} entry */
async function bundled(entry) {
  const { outputFiles } = await build({
    entryPoints: [join(web, "src", entry)],
    bundle: true,
    minify: true,
    write: false,
    legalComments: "none",
    target: ["chrome99", "firefox113", "safari16.4"],
    plugins: [builtModules],
  });
  return outputFiles.map(({ text }) => text).join("");
}

/** vida's, those of the npm packages that the page is made of, and those of what the core is compiled with. */
function licences() {
  /** @type {[string, { dev?: boolean, version: string }][]} */
  const locked = Object.entries(JSON.parse(read("package-lock.json")).packages);
  const fromNpm = locked.flatMap(([folder, { dev, version }]) =>
    folder && !dev ? `${folder.replace("node_modules/", "")} ${version}\n\n${read(folder, "LICENSE")}` : [],
  );
  const compiled = [
    "emscripten",
    "libfmt-dev",
    "libhwy-dev",
    "libtomlplusplus-dev",
    "libxxhash-dev",
    "nlohmann-json3-dev",
  ];
  const fromDebian = compiled.map((name) => `${name}\n\n${read("/usr/share/doc", name, "copyright")}`);
  const apache = read("/usr/share/common-licenses/Apache-2.0");
  return [`vida\n\n${read("../LICENSE")}`, ...fromNpm, ...fromDebian, apache].join(`\n${"=".repeat(40)}\n`);
}

const script = await bundled("main.tsx");
const digest = createHash("sha256").update(script).digest("base64");
/** @type {Record<string, string>} */
const parts = {
  // The browser itself then refuses every request, and every script but this one.
  policy: `default-src 'none'; script-src 'sha256-${digest}' 'wasm-unsafe-eval'; worker-src blob:; style-src 'unsafe-inline'; img-src data:`,
  style: await bundled("style.css"),
  worker: await bundled("worker/worker.ts"),
  core: gzipSync(readFileSync(join(built, "core.wasm")), { level: 9 }).toString("base64"),
  licences: JSON.stringify(licences()).replaceAll("<", "\\u003c"),
  script,
};
const page = read("src/page.html").replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name] ?? "");
const size = Buffer.byteLength(page);
if (size > mostBytes) throw new Error(`The page would take ${size} bytes, and may take ${mostBytes}.`);
writeFileSync(join(built, "vida.html"), page);
console.error(`${join(built, "vida.html")}: ${size} bytes`);
