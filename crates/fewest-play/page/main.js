// Joins the parts. A change to the drawing asks the engine again, and anything that changes the picture asks for a frame.

import { showCount, showPointer, showRoute } from "./answer.js";
import { Camera } from "./camera.js";
import { button, element, find, input, reason, tell } from "./dom.js";
import { History, blank, holds } from "./drawing.js";
import { Standing, ask, askCount, askRoute } from "./engine.js";
import { opened, save, watchFiles } from "./files.js";
import { Game } from "./game.js";
import { ZOOM_STEP, watchGestures } from "./gestures.js";
import { fromLink, toLink } from "./link.js";
import { Painter } from "./painter.js";
import { PRESETS, drawingOf } from "./presets.js";
import { showRules, watchRules } from "./rules.js";
import { FILE_NAME, asText, snippets } from "./snippets.js";
import { Timeline } from "./timeline.js";
import { beginStroke } from "./tools.js";

/** @import { Cell, Drawing } from "./drawing.js" */
/** @import { Count, Route } from "./engine.js" */

const PICTURE_SIDE = 2048;
const penOf = (/** @type {HTMLCanvasElement} */ canvas) =>
  /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

const [heat, start] = await Promise.all([ask("heat"), ask("start")]);
const [canvas, presets] = [find("map", HTMLCanvasElement), find("preset", HTMLSelectElement)];
const [camera, painter] = [new Camera(), new Painter(new Int32Array(heat))];
const edits = new History(blank(1, 1), drawingChanged);
const timeline = new Timeline(redraw);
const game = new Game(timeline, redraw);

/** @type {Route | undefined} */ let route;
/** @type {Count | undefined} */ let counted;
/** @type {Cell | undefined} */ let cursor;
/** @type {Drawing | undefined} The last drawing that the address holds. */ let linked;
let [shape, frame, linking] = ["", 0, 0];

const routes = new Standing(askRoute, (answer, error) => {
  const { rows, cols } = edits.drawing;
  route = answer?.drawing.rows === rows && answer.drawing.cols === cols ? answer : undefined;
  showRoute(route, error);
  timeline.setLayers(route?.layers ?? new Int32Array());
});
const counts = new Standing(askCount, (answer, error) => {
  counted = answer?.mask.length === edits.drawing.cells.length ? answer : undefined;
  showCount(edits.drawing.goals.length ? counted : undefined, error);
  redraw();
});

function drawingChanged() {
  const { drawing } = edits;
  if (shape !== `${drawing.rows}x${drawing.cols}`) {
    [shape, route, counted] = [`${drawing.rows}x${drawing.cols}`, undefined, undefined];
    camera.fit(drawing);
  }
  game.end();
  tell("");
  showRules(drawing.rules);
  routes.update(drawing);
  counts.update(drawing);
  const { command, python } = snippets(drawing);
  [element("command").textContent, element("python").textContent] = [command, python];
  [button("undo").disabled, button("redo").disabled] = [!edits.past.length, !edits.future.length];
  clearTimeout(linking);
  linking = setTimeout(updateAddress, 400);
  redraw();
}

/** Keeps the drawing in the address, where it outlives a reload or the server. Returns whether it fits. */
async function updateAddress() {
  const { drawing } = edits;
  const link = await toLink(drawing);
  if (drawing !== edits.drawing) return false;
  history.replaceState(null, "", link ?? location.pathname);
  linked = link ? drawing : undefined;
  return Boolean(link);
}

/**
 * @param {Drawing} drawing
 * @param {string} notice
 */
function replaceDrawing(drawing, notice, preset = "") {
  endStroke();
  shape = "";
  edits.commit(drawing);
  timeline.seek(Infinity);
  [element("notice").textContent, presets.value] = [notice, preset];
}

/** @returns {import("./painter.js").Scene} */
function scene() {
  const [whole, farthest] = [timeline.atEnd && !game.route, route?.layers.at(-1) ?? 0];
  const arrived = whole || (!game.route && timeline.cost >= (route?.path.cost ?? Infinity));
  return {
    drawing: edits.drawing,
    costs: route?.costs,
    farthest,
    shown: !whole ? timeline.cost : input("show-heat").checked ? farthest : -1,
    numbered: !whole,
    onPaths: arrived && input("show-all").checked ? counted?.mask : undefined,
    route: (arrived && route?.path.path) || [],
    badges: game.badges,
  };
}

function redraw() {
  element("answer").ariaBusy = String(routes.busy || counts.busy);
  showPointer(route, cursor, game.route ? timeline.cost : Infinity);
  frame ||= requestAnimationFrame(paint);
}

function paint() {
  frame = 0;
  const now = scene();
  element("legend").hidden = !route || now.shown < 0;
  painter.paint(penOf(canvas), camera, { ...now, cursor: cursor && holds(edits.drawing, cursor) ? cursor : undefined });
}

function fit() {
  camera.fit(edits.drawing);
  redraw();
}

function savePicture() {
  const [{ rows, cols }, whole] = [edits.drawing, new Camera()];
  const room = PICTURE_SIDE / Math.max(rows, cols);
  const scale = room >= 1 ? Math.min(Math.floor(room), 48) : room;
  const size = { width: Math.ceil(cols * scale), height: Math.ceil(rows * scale) };
  const picture = Object.assign(document.createElement("canvas"), size);
  painter.paint(penOf(picture), Object.assign(whole, size, { scale }), scene());
  picture.toBlob((png) => png && save("map.png", png));
}

/** @param {string} text */
function copy(text) {
  navigator.clipboard.writeText(text).then(
    () => tell("Copied."),
    () => tell("The browser refuses to copy. Select the text, or the address, and copy it yourself.", true),
  );
}

async function openLink() {
  try {
    replaceDrawing(await fromLink(location.hash), "");
  } catch (error) {
    tell(reason(error), true);
  }
}

function readTheme() {
  painter.readTheme();
  redraw();
}

/** @param {"undo" | "redo"} way */
function travel(way) {
  endStroke();
  edits[way]();
}

const endStroke = watchGestures(canvas, camera, {
  begin: (cell, tool) => (game.route ? game.pick(cell) : beginStroke(edits, cell, tool)),
  point(cell) {
    cursor = cell;
    redraw();
  },
  clamp: ([row, col]) => [
    Math.min(Math.max(row, 0), edits.drawing.rows - 1),
    Math.min(Math.max(col, 0), edits.drawing.cols - 1),
  ],
  marks: () => [...edits.drawing.sources, ...edits.drawing.goals],
  fit,
});
watchRules((rules) => edits.commit({ rules }));
watchFiles(edits, ({ drawing, summary }) => replaceDrawing({ ...drawing, rules: edits.drawing.rules }, summary));

const darkPreferred = matchMedia("(prefers-color-scheme: dark)");
/** @type {Record<string, () => unknown>} */
const clicks = {
  undo: () => travel("undo"),
  redo: () => travel("redo"),
  fit,
  "zoom-in": () => [camera.zoom(ZOOM_STEP), redraw()],
  "zoom-out": () => [camera.zoom(1 / ZOOM_STEP), redraw()],
  "show-heat": redraw,
  "show-all": redraw,
  "start-game": () => route && !routes.busy && game.start(route),
  "save-text": () => save(FILE_NAME, new Blob([asText(edits.drawing)], { type: "text/plain" })),
  "save-png": savePicture,
  "copy-command": () => copy(element("command").textContent ?? ""),
  "copy-python": () => copy(element("python").textContent ?? ""),
  "copy-link": async () =>
    (await updateAddress()) ? copy(location.href) : tell("This map is too large for a link. Save it as text.", true),
  theme() {
    const { dataset } = document.documentElement;
    dataset.theme = (dataset.theme ? dataset.theme === "dark" : darkPreferred.matches) ? "light" : "dark";
    readTheme();
  },
};
for (const [id, act] of Object.entries(clicks)) element(id).addEventListener("click", act);
darkPreferred.addEventListener("change", readTheme);
addEventListener("hashchange", () => location.hash && openLink());
addEventListener(
  "beforeunload",
  (event) => edits.past.length + edits.future.length && linked !== edits.drawing && event.preventDefault(),
);
addEventListener("keydown", (event) => {
  const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  if (key !== "z" && key !== "y") return;
  event.preventDefault();
  travel(key === "y" || event.shiftKey ? "redo" : "undo");
});
find("blank", HTMLFormElement).addEventListener("submit", function (event) {
  event.preventDefault();
  replaceDrawing({ ...blank(this.rows.valueAsNumber, this.cols.valueAsNumber), rules: edits.drawing.rules }, "");
});
presets.append(...PRESETS.map((preset) => new Option(preset.name)));
presets.addEventListener("change", () => {
  const preset = PRESETS.find(({ name }) => name === presets.value);
  if (preset) replaceDrawing(drawingOf(preset), preset.notice, preset.name);
});
new ResizeObserver(() => {
  [camera.width, camera.height] = [canvas.clientWidth, canvas.clientHeight];
  [canvas.width, canvas.height] = [camera.width, camera.height].map((side) => Math.round(side * devicePixelRatio));
  if (camera.fitted) camera.fit(edits.drawing);
  paint();
}).observe(canvas);
penOf(find("scale", HTMLCanvasElement)).putImageData(new ImageData(new Uint8ClampedArray(heat), 256), 0, 0);

const file = start.byteLength ? opened(start) : undefined;
if (file) replaceDrawing(file.drawing, file.summary);
else replaceDrawing(drawingOf(PRESETS[0]), PRESETS[0].notice, PRESETS[0].name);
if (location.hash) {
  // A link that does not open stays in the address, for a later version or a second look.
  clearTimeout(linking);
  await openLink();
}
edits.past = [];
button("undo").disabled = true;
