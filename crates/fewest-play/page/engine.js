// Asks the server. Every number on the page comes from here.

import { packDrawing } from "./drawing.js";
import { unpack } from "./wire.js";

/** @import { Cell, Drawing } from "./drawing.js" */
/**
 * @typedef {object} Route
 * @property {Drawing} drawing What was asked about.
 * @property {{ cost: number | null, moves: number | null, path: Cell[] | null }} path
 * @property {Int32Array} costs Of each cell: -1 if unreached, and `TOO_NEAR_A_WALL` within the clearance.
 * @property {Int32Array} layers The costs at which any cell lies, in order.
 * @property {Int32Array} byHeading Four for each cell, or none.
 */
/** @typedef {{ count: string, onPaths: number, mask: Uint8Array }} Count */

export const TOO_NEAR_A_WALL = -2;

/**
 * @param {string} what
 * @param {RequestInit} [request]
 * @returns {Promise<ArrayBuffer>}
 */
export async function ask(what, request) {
  const response = await fetch(`private/${what}`, request).catch(() => {
    throw new Error("The server does not answer. Your drawing is still here: start `fewest play` again.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.arrayBuffer();
}

/**
 * @param {Drawing} drawing
 * @param {AbortSignal} signal
 * @returns {Promise<Route>}
 */
export async function askRoute(drawing, signal) {
  const body = packDrawing(drawing);
  const { header, numbers } = unpack(await ask("route", { method: "POST", body, signal }));
  const [cells, end] = [drawing.cells.length, drawing.cells.length + header.layers];
  const [costs, layers, byHeading] = [numbers.subarray(0, cells), numbers.subarray(cells, end), numbers.subarray(end)];
  return { drawing, path: header.path, costs, layers, byHeading };
}

/**
 * @param {Drawing} drawing
 * @param {AbortSignal} signal
 * @returns {Promise<Count>}
 */
export async function askCount(drawing, signal) {
  const { header, numbers } = unpack(await ask("count", { method: "POST", body: packDrawing(drawing), signal }));
  const mask = new Uint8Array(drawing.cells.length);
  for (const index of numbers) mask[index] = 1;
  return { count: header.count, onPaths: header.on_paths, mask };
}

/**
 * Keeps one question up to date. A quick search may finish though the drawing has moved on, so that answers keep
 * coming during a stroke. A slow one is dropped.
 * @template T
 */
export class Standing {
  static PATIENCE_MS = 400;
  /** @type {Drawing | undefined} */ #waiting;
  /** @type {{ stop: AbortController, since: number } | undefined} */ #running;

  /**
   * @param {(drawing: Drawing, signal: AbortSignal) => Promise<T>} question
   * @param {(answer: T | undefined, error?: unknown) => void} answered
   */
  constructor(question, answered) {
    this.question = question;
    this.answered = answered;
  }

  get busy() {
    return Boolean(this.#running);
  }

  /** @param {Drawing} drawing */
  update(drawing) {
    this.#waiting = drawing;
    const running = this.#running;
    if (running) setTimeout(() => running.stop.abort(), running.since + Standing.PATIENCE_MS - performance.now());
    else this.#next();
  }

  async #next() {
    const [drawing, stop] = [this.#waiting, new AbortController()];
    this.#waiting = undefined;
    this.#running = drawing && { stop, since: performance.now() };
    if (!drawing) return;
    const [outcome] = await Promise.allSettled([this.question(drawing, stop.signal)]);
    this.#next();
    if (outcome.status === "fulfilled") this.answered(outcome.value);
    else if (!stop.signal.aborted) this.answered(undefined, outcome.reason);
  }
}
