// What a stroke does to the drawing, whatever made it.

import { element, find, input } from "./dom.js";
import { FLOOR, WALL, holds, indexOf, same } from "./drawing.js";

/** @import { Cell, Drawing, History } from "./drawing.js" */
/** @typedef {{ to: (cell: Cell) => void, takeBack: () => void, carries?: boolean }} Stroke */

const form = find("tools", HTMLFormElement);
const KINDS = /** @type {const} */ (["sources", "goals"]);

/** @returns {string} */
export const currentTool = () => form.tool.value;

/** @param {number} index */
export function chooseTool(index) {
  form.querySelectorAll("input")[index]?.click();
}

form.addEventListener("change", () => {
  element("brush").hidden = currentTool() !== "terrain";
  element("map").style.cursor = currentTool() === "pan" ? "grab" : "";
});

/**
 * Starts a stroke. On a mark it carries that mark, unless it erases.
 * @param {History} history
 * @param {Cell} start
 * @returns {Stroke}
 */
export function beginStroke(history, start, tool = currentTool()) {
  let begun = false;
  // A stroke that changes nothing leaves nothing to undo.
  const change = (/** @type {Partial<Drawing>} */ part) => {
    const first = !begun;
    begun = true;
    history[first ? "commit" : "amend"](part);
  };
  const takeBack = () => {
    if (begun) history.undo();
    if (begun) history.future.pop();
  };
  const grabbed = KINDS.find((kind) => history.drawing[kind].some((mark) => same(mark, start)));
  const kind = (tool !== "erase" && grabbed) || KINDS.find((kind) => kind === tool);
  const to = kind ? carrying(history, kind, start, change) : painting(history, tool, start, change);
  to(start);
  return { to, takeBack, carries: Boolean(grabbed) && tool !== "erase" };
}

/**
 * @param {History} history
 * @param {"sources" | "goals"} kind
 * @param {Cell} start
 * @param {(part: Partial<Drawing>) => void} change
 */
function carrying(history, kind, start, change) {
  const others = history.drawing[kind].filter((mark) => !same(mark, start));
  return (/** @type {Cell} */ cell) => {
    const { drawing } = history;
    const isFree = holds(drawing, cell) && drawing.cells[indexOf(drawing, cell)] !== WALL;
    if (isFree && !drawing[kind].some((mark) => same(mark, cell))) change({ [kind]: [...others, cell] });
  };
}

/**
 * @param {History} history
 * @param {string} tool
 * @param {Cell} last
 * @param {(part: Partial<Drawing>) => void} change
 */
function painting(history, tool, last, change) {
  const terrain = Math.min(Math.max(Math.round(input("terrain").valueAsNumber) || 0, 0), 9999);
  // Costs are whole here, so the box shows the one that is painted.
  input("terrain").valueAsNumber = terrain;
  const entry = { wall: WALL, terrain }[tool] ?? FLOOR;
  /** @type {Int32Array<ArrayBuffer> | undefined} The stroke's own copy of the cells. */
  let cells;
  return (/** @type {Cell} */ cell) => {
    const { drawing } = history;
    const crossed = new Set(
      line(last, cell)
        .filter((at) => holds(drawing, at))
        .map((at) => indexOf(drawing, at)),
    );
    last = cell;
    if (tool === "erase") {
      const [sources, goals] = KINDS.map((kind) =>
        drawing[kind].filter((mark) => !crossed.has(indexOf(drawing, mark))),
      );
      if (sources.length + goals.length < drawing.sources.length + drawing.goals.length) change({ sources, goals });
    } else if (tool === "wall") {
      for (const mark of [...drawing.sources, ...drawing.goals]) crossed.delete(indexOf(drawing, mark));
    }
    if ([...crossed].every((index) => drawing.cells[index] === entry)) return;
    if (cells !== drawing.cells) cells = drawing.cells.slice();
    for (const index of crossed) cells[index] = entry;
    change({ cells });
  };
}

/**
 * The cells from one to another, each beside the one before, so that a quick stroke leaves no gap.
 * @param {Cell} from
 * @param {Cell} to
 * @returns {Cell[]}
 */
function line(from, to) {
  const [down, across] = [to[0] - from[0], to[1] - from[1]];
  const steps = Math.abs(down) + Math.abs(across);
  return Array.from({ length: steps + 1 }, (_, step) => {
    const rows = steps && Math.round((step * Math.abs(down)) / steps);
    return [from[0] + rows * Math.sign(down), from[1] + (step - rows) * Math.sign(across)];
  });
}
