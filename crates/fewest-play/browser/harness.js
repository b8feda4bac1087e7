// Starts the real command and a headless Chromium, and offers what the tests do with them.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
const FEWEST = process.env.FEWEST ?? path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug/fewest");

const onPath = (name) => process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, name));
export const CHROMIUM =
  process.env.CHROMIUM ?? ["chromium", "google-chrome", "chromium-browser"].flatMap(onPath).find(existsSync);

export async function launch() {
  const { chromium } = await import("playwright-core");
  const quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"];
  return chromium.launch({ executablePath: CHROMIUM, args: quiet });
}

export async function serve(...flags) {
  const server = spawn(FEWEST, ["play", "--no-open", "--port", "0", ...flags], {
    cwd: ROOT,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [address] = await once(server.stdout, "data");
  return { address: String(address).trim(), stop: () => server.kill() && once(server, "exit") };
}

export class Tab {
  folder = mkdtempSync(path.join(tmpdir(), "fewest-play-"));
  errors = [];

  static async open(browser, address, options = {}) {
    const tab = new Tab();
    tab.page = await browser.newPage({ viewport: { width: 1280, height: 860 }, ...options });
    tab.page.on("pageerror", (error) => tab.errors.push(error.message));
    tab.page.on("request", (request) => request.url().includes("//127.0.0.1:") || tab.errors.push(request.url()));
    await tab.page.goto(address);
    return tab;
  }

  async text(id) {
    await this.page.waitForSelector("#answer[aria-busy=false]");
    return this.page.textContent(`#${id}`);
  }

  /** The cost and the number of shortest paths, as the page shows them. */
  async numbers() {
    const cost = await this.text("cost");
    return [
      cost === "No path" ? null : Number(cost.replaceAll(",", "")),
      await this.page.getAttribute("#count", "title"),
    ];
  }

  async download(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.page.click(button)]);
    const file = path.join(this.folder, download.suggestedFilename());
    await download.saveAs(file);
    return file;
  }

  /** The JSON from running the command, where the saved map is. */
  run(flags) {
    const run = () =>
      execFileSync(FEWEST, [...flags.split(" "), "--json", "--quiet"], { cwd: this.folder, maxBuffer: 1e8 });
    try {
      return JSON.parse(run());
    } catch (failure) {
      if (failure.status === 1) return JSON.parse(failure.stdout);
      throw failure;
    }
  }

  /** Saves the map, and runs the page's own command on it. */
  async runShown(question = "") {
    await this.download("#save-text");
    const shown = (await this.text("command")).replace("fewest ", "");
    if (question === "--count") return this.run(`${shown.replace(/ --(distances|reverse)/g, "")} --count`);
    return this.run(question ? `${shown.replace(" --distances", "")} ${question}` : shown);
  }

  /** Where a cell is on the screen, in a map of this size that is shown whole. */
  async locate([rows, cols]) {
    const box = await this.page.locator("#map").boundingBox();
    const scale = Math.min(Math.floor(Math.min((box.width - 24) / cols, (box.height - 24) / rows)), 96);
    return (row, col) => [
      box.x + box.width / 2 + (col + 0.5 - cols / 2) * scale,
      box.y + box.height / 2 + (row + 0.5 - rows / 2) * scale,
    ];
  }

  async drag(from, to) {
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    await this.page.mouse.move(...to, { steps: 2 });
    await this.page.mouse.up();
  }

  async blank(rows, cols) {
    await this.page.selectOption("[name=turns]", "");
    await this.page.fill("[name=rows]", String(rows));
    await this.page.fill("[name=cols]", String(cols));
    await this.page.click("text=/^New$/");
    await this.page.locator("#map").scrollIntoViewIfNeeded();
    return this.locate([rows, cols]);
  }
}
