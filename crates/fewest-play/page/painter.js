// Draws a scene. Only the cells in view are looked at, and at most one for each pixel, so a frame costs the same on any map.

import { WALL, indexOf } from "./drawing.js";
import { TOO_NEAR_A_WALL } from "./engine.js";

/** @import { Camera } from "./camera.js" */
/** @import { Cell, Drawing } from "./drawing.js" */
/** @typedef {"picked" | "right" | "missed" | "wrong"} Badge */
/**
 * @typedef {object} Scene
 * @property {Drawing} drawing
 * @property {Int32Array} [costs]
 * @property {number} farthest
 * @property {number} shown The greatest cost to colour, or -1 for none.
 * @property {boolean} numbered Whether coloured cells show their costs.
 * @property {Uint8Array} [onPaths]
 * @property {Cell[]} route
 * @property {Map<number, Badge>} badges
 * @property {Cell} [cursor]
 */

const NAMES = /** @type {const} */ (["card", "floor", "wall", "rough", "near", "picked", "route", "source", "goal"]);
const [DARK, LIGHT] = ["#14181f", "#ffffff"];
const ROUGHEST = 9;

/**
 * Mixes two pixels.
 * @param {number} one
 * @param {number} other
 * @param {number} share Of the other, from 0 to 256.
 */
function mix(one, other, share) {
  const redBlue = ((one & 0xff00ff) * (256 - share) + (other & 0xff00ff) * share) >>> 8;
  const green = ((one & 0xff00) * (256 - share) + (other & 0xff00) * share) >>> 8;
  return 0xff000000 | (redBlue & 0xff00ff) | (green & 0xff00);
}

export class Painter {
  #sheet = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  #image = new ImageData(1, 1);
  colours = /** @type {Record<(typeof NAMES)[number], string>} */ ({});
  pixels = /** @type {Record<(typeof NAMES)[number], number>} */ ({});

  /** @param {Int32Array} heat 256 pixels, from near to far. */
  constructor(heat) {
    this.heat = heat;
    this.readTheme();
  }

  readTheme() {
    const probe = document.body.appendChild(document.createElement("i"));
    for (const name of NAMES) {
      probe.style.color = `var(--${name})`;
      this.colours[name] = getComputedStyle(probe).color;
      const [red, green, blue] = this.colours[name].match(/\d+/g)?.map(Number) ?? [];
      this.pixels[name] = 0xff000000 | (blue << 16) | (green << 8) | red;
    }
    probe.remove();
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   * @param {Scene} scene
   */
  paint(pen, camera, scene) {
    const { drawing } = scene;
    const density = pen.canvas.width / camera.width;
    pen.setTransform(density, 0, 0, density, 0, 0);
    Object.assign(pen, { fillStyle: this.colours.card, lineJoin: "round", lineCap: "round" });
    pen.fillRect(0, 0, camera.width, camera.height);
    const [first, last] = [camera.cellAt(0, 0), camera.cellAt(camera.width, camera.height)];
    // Blocks start at multiples of the stride, so that panning does not make them flicker.
    const stride = Math.max(Math.floor(1 / camera.scale), 1);
    const [top, left] = first.map((at) => Math.max(at - (at % stride), 0));
    const view = { top, left, bottom: Math.min(last[0] + 1, drawing.rows), right: Math.min(last[1] + 1, drawing.cols) };
    if (view.bottom <= top || view.right <= left) return;

    const [width, height] = this.#colourCells(scene, view, stride);
    const [x, y, block] = [camera.x + left * camera.scale, camera.y + top * camera.scale, stride * camera.scale];
    pen.imageSmoothingEnabled = camera.scale * density < 2;
    pen.drawImage(this.#sheet.canvas, 0, 0, width, height, x, y, width * block, height * block);
    if (camera.scale >= 9) this.#detail(pen, camera, scene, view);
    this.#route(pen, camera, scene);
    for (const cell of drawing.goals) this.#mark(pen, camera, cell, "goal");
    for (const cell of drawing.sources) this.#mark(pen, camera, cell, "source");
    for (const [index, badge] of scene.badges) {
      this.#badge(pen, camera, [Math.floor(index / drawing.cols), index % drawing.cols], badge);
    }
    if (scene.cursor) {
      const [[x, y], half] = [camera.centre(scene.cursor), Math.max(camera.scale / 2, 3)];
      pen.beginPath();
      pen.rect(x - half, y - half, 2 * half, 2 * half);
      outlined(pen, DARK, 1.5);
    }
  }

  /** @typedef {{ top: number, left: number, bottom: number, right: number }} View */
  /**
   * Fills the sheet with a pixel for each `stride` cells, and returns its size.
   * @param {Scene} scene
   * @param {View} view
   * @param {number} stride
   */
  #colourCells({ drawing: { cells, cols }, costs, farthest, shown, onPaths }, { top, left, bottom, right }, stride) {
    const [width, height] = [Math.ceil((right - left) / stride), Math.ceil((bottom - top) / stride)];
    if (width > this.#image.width || height > this.#image.height) {
      this.#image = new ImageData(Math.max(width + 64, this.#image.width), Math.max(height + 64, this.#image.height));
      Object.assign(this.#sheet.canvas, { width: this.#image.width, height: this.#image.height });
    }
    const { floor, wall, rough, near, picked } = this.pixels;
    const [out, heat, perCost] = [new Int32Array(this.#image.data.buffer), this.heat, 255 / Math.max(farthest, 1)];
    for (let y = 0; y < height; y++) {
      let [index, to] = [(top + y * stride) * cols + left, y * this.#image.width];
      for (const end = to + width; to < end; to++, index += stride) {
        const entry = cells[index];
        const cost = costs ? costs[index] : -1;
        const roughness = entry > 1 ? (entry < ROUGHEST ? entry : ROUGHEST) : 0;
        let colour = entry === WALL ? wall : cost === TOO_NEAR_A_WALL ? near : floor;
        if (onPaths && onPaths[index]) colour = entry === WALL ? mix(wall, picked, 110) : picked;
        else if (cost >= 0 && cost <= shown) {
          colour = heat[(cost * perCost) | 0];
          if (entry === WALL) colour = mix(wall, colour, 28);
          else if (onPaths) colour = mix(floor, colour, 70);
        }
        out[to] = roughness ? mix(colour, rough, (colour === floor ? 40 : 0) + 20 * roughness) : colour;
      }
    }
    this.#sheet.putImageData(this.#image, 0, 0, 0, 0, width, height);
    return [width, height];
  }

  /**
   * Grid lines and numbers.
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   * @param {Scene} scene
   * @param {View} view
   */
  #detail(
    pen,
    { x, y, scale },
    { drawing: { cells, cols }, costs, shown, numbered, badges },
    { top, left, bottom, right },
  ) {
    pen.fillStyle = "#80808030";
    for (let row = top; row <= bottom; row++)
      pen.fillRect(x + left * scale, y + row * scale - 0.5, (right - left) * scale, 1);
    for (let col = left; col <= right; col++)
      pen.fillRect(x + col * scale - 0.5, y + top * scale, 1, (bottom - top) * scale);
    if (scale < 18) return;
    const pixels = new Int32Array(this.#image.data.buffer);
    Object.assign(pen, {
      textAlign: "center",
      textBaseline: "middle",
      font: `${Math.round(scale * 0.36)}px system-ui`,
    });
    for (let row = top; row < bottom; row++) {
      for (let col = left; col < right; col++) {
        const [entry, cost] = [cells[row * cols + col], costs?.[row * cols + col] ?? -1];
        const isTerrain = entry !== WALL && entry !== 1;
        const text = numbered && cost >= 0 && cost <= shown ? String(cost) : isTerrain ? `×${entry}` : "";
        if (!text || badges.has(row * cols + col)) continue;
        const green = (pixels[(row - top) * this.#image.width + col - left] >> 8) & 0xff;
        pen.fillStyle = green > 140 ? DARK : LIGHT;
        pen.fillText(text, x + (col + 0.5) * scale, y + (row + 0.53) * scale, scale * 0.9);
      }
    }
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   * @param {Scene} scene
   */
  #route(pen, camera, { drawing, route }) {
    const width = Math.min(Math.max(camera.scale * 0.17, 2), 9);
    const jumps = (/** @type {Cell} */ [row, col], /** @type {Cell} */ [r, c]) =>
      Math.abs(row - r) > 2 || Math.abs(col - c) > 2;
    let [lastX, lastY] = [Infinity, Infinity];
    pen.beginPath();
    route.forEach((cell, step) => {
      const [x, y] = camera.centre(cell);
      // A jump of more than a knight's has wrapped round an edge.
      if (step === 0 || jumps(route[step - 1], cell)) pen.moveTo(x, y);
      else if (Math.abs(x - lastX) + Math.abs(y - lastY) >= 1.5) pen.lineTo(x, y);
      else return;
      [lastX, lastY] = [x, y];
    });
    outlined(pen, this.colours.route, width);
    route.forEach((cell, step) => {
      const [before, [x, y], size] = [route[step - 1], camera.centre(cell), camera.scale];
      if (!before || size < 9 || x < -size || y < -size || x > camera.width + size || y > camera.height + size) return;
      pen.beginPath();
      if (drawing.cells[indexOf(drawing, cell)] === WALL) {
        pen.rect(x - size * 0.36, y - size * 0.36, size * 0.72, size * 0.72);
        outlined(pen, "#f0e442", width / 2, DARK);
      } else if (before[0] === cell[0] && before[1] === cell[1]) {
        pen.arc(x, y, size * 0.24, 0, 2 * Math.PI);
        outlined(pen, this.colours.route, width / 2);
      } else if (step % 3 === 2 && !jumps(before, cell)) {
        const [[fromX, fromY], arm] = [camera.centre(before), width * 1.6];
        const [angle, tipX, tipY] = [
          Math.atan2(y - fromY, x - fromX),
          (x * 3 + fromX * 2) / 5,
          (y * 3 + fromY * 2) / 5,
        ];
        for (const turn of [0, 2.3, -2.3])
          pen.lineTo(tipX + arm * Math.cos(angle + turn), tipY + arm * Math.sin(angle + turn));
        pen.closePath();
        filledWithRim(pen, this.colours.route, 1.5);
      }
    });
  }

  /**
   * A source is a disc, and a goal a diamond.
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   * @param {Cell} cell
   * @param {"source" | "goal"} kind
   */
  #mark(pen, camera, cell, kind) {
    const [[x, y], radius] = [camera.centre(cell), Math.max(camera.scale * 0.33, 5)];
    pen.beginPath();
    if (kind === "source") pen.arc(x, y, radius, 0, 2 * Math.PI);
    else
      for (const [dx, dy] of [
        [0, -1],
        [1, 0],
        [0, 1],
        [-1, 0],
      ])
        pen.lineTo(x + dx * radius * 1.25, y + dy * radius * 1.25);
    pen.closePath();
    filledWithRim(pen, this.colours[kind], Math.max(radius * 0.4, 3));
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   * @param {Cell} cell
   * @param {Badge} badge
   */
  #badge(pen, camera, cell, badge) {
    const [[x, y], r] = [camera.centre(cell), Math.max(camera.scale * 0.24, 2)];
    const line = (/** @type {number[][]} */ ...points) =>
      points.forEach(([dx, dy], step) => pen[step ? "lineTo" : "moveTo"](x + dx * r, y + dy * r));
    pen.beginPath();
    if (badge === "right") line([-1, 0], [-0.3, 0.8], [1, -0.8]);
    else if (badge === "missed") pen.arc(x, y, r, 0, 2 * Math.PI);
    else if (badge === "picked") pen.rect(x - r, y - r, 2 * r, 2 * r);
    else for (const side of [1, -1]) line([-1, -side], [1, side]);
    const { goal, source, route } = this.colours;
    outlined(pen, { picked: goal, right: source, missed: DARK, wrong: route }[badge], r * 0.5);
  }
}

/**
 * Strokes the path with a rim, which shows on any ground.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} colour
 * @param {number} width
 */
function outlined(pen, colour, width, rim = LIGHT) {
  Object.assign(pen, { strokeStyle: rim, lineWidth: width + 2.5 }).stroke();
  Object.assign(pen, { strokeStyle: colour, lineWidth: width }).stroke();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} colour
 * @param {number} rim
 */
function filledWithRim(pen, colour, rim) {
  Object.assign(pen, { strokeStyle: LIGHT, lineWidth: rim, fillStyle: colour }).stroke();
  pen.fill();
}
