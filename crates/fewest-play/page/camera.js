// Which part of the map is in view. Lengths are CSS pixels.

/** @import { Cell } from "./drawing.js" */
/** @typedef {{ rows: number, cols: number }} Size */

const LARGEST_CELL = 96;
const MARGIN = 12;

export class Camera {
  /** The side of a cell. */
  scale = 1;
  /** Where the map's top left corner is. */
  x = 0;
  y = 0;
  width = 1;
  height = 1;
  /** Whether the user has left the view as `fit` made it. */
  fitted = true;
  #leastScale = 1;

  /** @param {Size} map */
  fit(map, margin = MARGIN) {
    const room = Math.min((this.width - 2 * margin) / map.cols, (this.height - 2 * margin) / map.rows, LARGEST_CELL);
    this.scale = room > 4 ? Math.floor(room) : Math.max(room, 1e-6);
    this.x = Math.round((this.width - map.cols * this.scale) / 2);
    this.y = Math.round((this.height - map.rows * this.scale) / 2);
    [this.fitted, this.#leastScale] = [true, this.scale / 2];
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    [this.x, this.y, this.fitted] = [this.x + dx, this.y + dy, false];
  }

  /** @param {number} factor */
  zoom(factor, x = this.width / 2, y = this.height / 2) {
    const growth = Math.min(Math.max(this.scale * factor, this.#leastScale), LARGEST_CELL) / this.scale;
    this.scale *= growth;
    this.pan((this.x - x) * (growth - 1), (this.y - y) * (growth - 1));
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Cell}
   */
  cellAt(x, y) {
    return [Math.floor((y - this.y) / this.scale), Math.floor((x - this.x) / this.scale)];
  }

  /**
   * @param {Cell} cell
   * @returns {[x: number, y: number]}
   */
  centre([row, col]) {
    return [this.x + (col + 0.5) * this.scale, this.y + (row + 0.5) * this.scale];
  }

  /**
   * Pans no more than it takes to show a cell.
   * @param {Cell} cell
   */
  reveal(cell) {
    const [[x, y], edge] = [this.centre(cell), this.scale / 2];
    const needed = (/** @type {number} */ at, /** @type {number} */ size) =>
      Math.min(Math.max(at, edge), size - edge) - at;
    const [dx, dy] = [needed(x, this.width), needed(y, this.height)];
    if (Math.abs(dx) + Math.abs(dy) > 0.01) this.pan(dx, dy);
  }
}
