// The packaged page under a sub-path of a plain server, and a browser to open it in.

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, extname, join } from "node:path";
import { chromium } from "playwright-core";

const SUB_PATH = "/games/some where/";
const TYPES = { ".html": "text/html", ".js": "text/javascript" };
const zip = process.env.PLANETWALK_WEB_ZIP;
const screenshots = join(dirname(zip), "web-screenshots");

export async function openSite() {
  const folder = mkdtempSync(join(tmpdir(), "planetwalk-web-"));
  execFileSync("unzip", ["-q", zip, "-d", folder]);
  mkdirSync(screenshots, { recursive: true });
  /** The bytes of each file that has been sent, by its path. */
  const sent = new Map();
  const server = createServer((request, response) => {
    const path = decodeURIComponent(new URL(request.url, "http://localhost").pathname);
    const file = path.slice(SUB_PATH.length) || "index.html";
    try {
      if (!path.startsWith(SUB_PATH)) throw new Error("outside the sub-path");
      const bytes = readFileSync(join(folder, file));
      sent.set(file, bytes.length);
      response.writeHead(200, { "Content-Type": TYPES[extname(file)] ?? "application/octet-stream" }).end(bytes);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim(),
    args: ["--use-gl=angle", "--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
  });

  return {
    sent,
    /** Opens the page with empty storage. `prepare` is given the tab before that. */
    async visit(test, { query = "", prepare = () => {} } = {}) {
      const page = await browser.newPage({ viewport: { width: 640, height: 360 } });
      test.after(() => page.close());
      page.setDefaultTimeout(120_000);
      const errors = [];
      // The engine logs its errors as plain lines.
      page.on("console", (it) => (it.type() === "error" || it.text().includes("[ERROR]")) && errors.push(it.text()));
      page.on("pageerror", (error) => errors.push(String(error)));
      await prepare(page);
      await page.goto(`http://127.0.0.1:${server.address().port}${encodeURI(SUB_PATH)}${query}`);
      return { page, errors };
    },
    async close() {
      await browser.close();
      server.close();
      rmSync(folder, { recursive: true });
    },
  };
}

export function screenshot(page, name) {
  return page.screenshot({ path: join(screenshots, `${name}.png`) });
}
