// A drawing in the address, after `#`. People keep links, so every version that was released must go on opening.
//
// Version 1 is `v1.` and then, in URL-safe Base64, a deflated message of `wire.js`: the header has rows, cols, sources,
// goals and rules, and the body an int32 for each cell.

import { MOST_CELLS, holds, packDrawing } from "./drawing.js";
import { unpack } from "./wire.js";

/** @import { Drawing } from "./drawing.js" */

const VERSION = "v1";
/** Browsers refuse an address of 2 MB. */
const LONGEST = 1_000_000;

/**
 * The part of the address from `#` on, or nothing if the drawing is too large for one.
 * @param {Drawing} drawing
 */
export async function toLink(drawing) {
  const packed = packDrawing(drawing).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  if ((bytes.length * 4) / 3 > LONGEST) return undefined;
  const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `#${VERSION}.${text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/**
 * @param {string} link
 * @returns {Promise<Drawing>}
 */
export async function fromLink(link) {
  const [version, text] = link.slice(1).split(".");
  if (version !== VERSION && /^v\d+$/.test(version)) {
    throw new Error(`This link is in format ${version}, and this fewest reads ${VERSION}. Upgrade fewest to open it.`);
  }
  try {
    const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (letter) =>
      letter.charCodeAt(0),
    );
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    const { header, numbers } = unpack(await new Response(unpacked.pipeThrough(atMost(5 * MOST_CELLS))).arrayBuffer());
    const { rows, cols, sources, goals, rules } = header;
    const drawing = { rows, cols, sources, goals, rules: { ...rules }, cells: numbers };
    const isCell = (/** @type {any} */ cell) =>
      cell.length === 2 && cell.every(Number.isInteger) && holds(drawing, cell);
    const isWhole =
      isCell([rows - 1, cols - 1]) && rows * cols === numbers.length && numbers.every((entry) => entry >= -1);
    if (version === VERSION && isWhole && sources.every(isCell) && goals.every(isCell)) return drawing;
  } catch {
    // Every way to fail means the same to the user.
  }
  throw new Error("This link is damaged or cut off. Copy the whole of it.");
}

/** @param {number} bytes */
function atMost(bytes) {
  return new TransformStream({
    transform: (chunk, onward) => ((bytes -= chunk.length) < 0 ? onward.error() : onward.enqueue(chunk)),
  });
}
