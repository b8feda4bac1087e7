// The drawing as a text file, and the command and the Python call that give the page's answer for that file.

import { FLOOR, WALL, indexOf } from "./drawing.js";

/** @import { Cell, Drawing } from "./drawing.js" */

export const FILE_NAME = "map.txt";

/**
 * What a character for each cell can hold of a drawing.
 * @param {Drawing} drawing
 */
function survey(drawing) {
  let [terrain, digitsSuffice] = [false, true];
  for (let index = 0; index < drawing.cells.length; index++) {
    const entry = drawing.cells[index];
    if (entry === WALL || entry === FLOOR) continue;
    terrain = true;
    // Read without --digits, a 0 would pass for floor.
    digitsSuffice &&= entry > 0 && entry <= 9;
  }
  const marked = [...drawing.sources, ...drawing.goals].map((cell) => indexOf(drawing, cell));
  const marksFit = new Set(marked).size === marked.length && marked.every((index) => drawing.cells[index] === FLOOR);
  return { terrain, digitsSuffice, marksFit };
}

/** @param {Drawing} drawing */
export function asText(drawing) {
  const { digitsSuffice } = survey(drawing);
  /** @type {Map<number, string>} */
  const marks = new Map();
  for (const cell of drawing.goals) marks.set(indexOf(drawing, cell), "F");
  for (const cell of drawing.sources) marks.set(indexOf(drawing, cell), "S");
  const row = (/** @type {number} */ start) =>
    Array.from(drawing.cells.subarray(start, start + drawing.cols), (entry, col) =>
      entry === WALL ? "#" : entry === FLOOR ? (marks.get(start + col) ?? ".") : entry,
    );
  // A single column needs its separator too, or a number would be read as several cells.
  const line = (/** @type {unknown[]} */ cells) =>
    digitsSuffice ? cells.join("") : cells.join(",") + (cells.length > 1 ? "" : ",");
  return Array.from({ length: drawing.rows }, (_, index) => `${line(row(index * drawing.cols))}\n`).join("");
}

/** Rules may come from a link, so nothing in them may act on a shell. */
const quoted = (/** @type {string} */ text) => (/^[\w,.-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

/**
 * @param {Drawing} drawing
 * @returns {{ command: string, python: string }}
 */
export function snippets(drawing) {
  const { terrain, marksFit } = survey(drawing);
  const wantsField = !drawing.goals.length || "reverse" in drawing.rules;
  const rules = Object.entries(drawing.rules).filter(([name]) => /^\w+$/.test(name));
  const flag = (/** @type {string} */ name) => `--${name === "breaks" ? "break" : name.replaceAll("_", "-")}`;
  const flags = rules.map(([name, value]) => (value === true ? flag(name) : `${flag(name)} ${quoted(String(value))}`));
  const literal = (/** @type {string} */ text) =>
    /^(0|[1-9]\d*)(\.\d+)?$/.test(text)
      ? text
      : /^[1-9]\d*,[1-9]\d*$/.test(text)
        ? `(${text.replace(",", ", ")})`
        : JSON.stringify(text);
  const keywords = rules.map(([name, value]) => `${name}=${value === true ? "True" : literal(String(value))}`);

  /** @type {[string, Cell[]][]} */
  const both = [
    ["--from", drawing.sources],
    ["--to", drawing.goals],
  ];
  const ends = marksFit ? [] : wantsField ? [both["reverse" in drawing.rules ? 1 : 0]] : both;
  const places = ends.flatMap(([flag, cells]) => cells.map((cell) => `${flag} ${cell}`));
  const lists = ends.map(([, cells]) => `[${cells.map(([row, col]) => `(${row}, ${col})`).join(", ")}]`);
  const command = ["fewest grid", FILE_NAME, terrain && "--digits", ...places, ...flags, wantsField && "--distances"];
  const grid = `fewest.Grid.read("${FILE_NAME}"${terrain ? ", digits=True" : ""})`;
  const python = `${grid}.${wantsField ? "distances" : "path"}(${[...lists, ...keywords].join(", ")})`;
  return { command: command.filter(Boolean).join(" "), python };
}
