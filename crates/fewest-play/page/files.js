// Opening and saving files.

import { button, filledIn, find, input, reason, tell } from "./dom.js";
import { ask } from "./engine.js";
import { fromFlags } from "./rules.js";
import { pack, unpack } from "./wire.js";

/** @import { Drawing, History } from "./drawing.js" */
/** @typedef {{ drawing: Drawing, summary: string }} Opened */

const form = find("reading", HTMLFormElement);

/**
 * The drawing in the server's message about a file.
 * @param {ArrayBuffer} message
 * @returns {Opened}
 */
export function opened(message) {
  const { header, numbers } = unpack(message);
  const { rows, cols, sources, goals, rules, summary, notes } = header;
  const drawing = { rows, cols, sources, goals, rules: fromFlags(rules ?? {}), cells: numbers };
  return { drawing, summary: [summary, ...notes].join("; ") };
}

/** @param {File[]} files */
async function read(files) {
  const isYaml = (/** @type {File} */ file) => Number(/\.ya?ml$/i.test(file.name));
  const [file, companion] = files.toSorted((one, other) => isYaml(other) - isYaml(one));
  if (files.length > 1 + isYaml(file))
    throw new Error("Open one map at a time, or a ROS map's YAML file with its picture.");
  const { cost = "", ...options } = filledIn(form);
  const costs = String(cost)
    .split(/\s+/)
    .filter(Boolean)
    .map((pair) => /^(.+)=(\d+)$/u.exec(pair));
  if (costs.includes(null)) throw new Error("Write each cost as a character or a cell, = and a whole number, such as ~=5.");
  const byCharacter = Object.fromEntries(costs.map((pair) => [pair?.[1], Number(pair?.[2])]));
  // Numbers with spaces between are whole cells, and anything else is as one flag would take it.
  const legend = ["walls", "floor", "sources", "goals"]
    .filter((name) => /^\s*-?\d+(\s+-?\d+)+\s*$/.test(String(options[name])))
    .map((name) => [name, String(options[name]).trim().split(/\s+/)]);
  const header = {
    name: file.name,
    size: file.size,
    companion: companion?.name,
    options: { ...options, ...Object.fromEntries(legend), cost: byCharacter },
  };
  const { drawing, summary } = opened(await ask("read", { method: "POST", body: pack(header, file, companion ?? "") }));
  return { drawing, summary: `${file.name}: ${summary}` };
}

/**
 * @param {History} edits
 * @param {(file: Opened) => void} loaded
 */
export function watchFiles(edits, loaded) {
  /** @type {File[]} The last ones, which are read again when the way to read them changes. */
  let files = [];
  let left = edits.drawing;
  const load = async (/** @type {Iterable<File>} */ chosen) => {
    files = [...chosen];
    try {
      if (files.length) loaded(await read(files));
    } catch (error) {
      tell(reason(error), true);
      form.closest("details")?.setAttribute("open", "");
    }
    left = edits.drawing;
  };
  button("open").addEventListener("click", () => input("file").click());
  input("file").addEventListener("change", () => {
    load(input("file").files ?? []);
    input("file").value = "";
  });
  form.addEventListener("change", () => {
    const { cells, sources, goals } = edits.drawing;
    // Work that was done since must not be replaced.
    if (cells === left.cells && sources === left.sources && goals === left.goals) load(files);
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  for (const kind of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(kind, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dropping", kind === "dragover");
      if (kind === "drop") load(event.dataTransfer?.files ?? []);
    });
  }
}

/**
 * @param {string} name
 * @param {Blob} content
 */
export function save(name, content) {
  const link = Object.assign(document.createElement("a"), { download: name, href: URL.createObjectURL(content) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
