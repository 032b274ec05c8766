import { test as base, expect } from "@playwright/test";
import type { ConsoleMessage, Page, Request, WebError } from "@playwright/test";
import type Axe from "axe-core";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { components } from "../src/api/schema";
import { ScriptedModel } from "./model";
import { Server } from "./server";

type Schemas = components["schemas"];

interface Fixtures {
  /** Calls the API, to set a scene without clicking through it. */
  call: <Reply>(method: string, path: string, body?: object) => Promise<Reply>;
  /** Makes a workspace, with plans if asked, and gives the path of its board. */
  start: (body: Schemas["NewWorkspace"], options?: { plans?: number }) => Promise<string>;
  /** The stand-in model. Whichever model a test chooses is put away after it. */
  model: ScriptedModel;
}

export const test = base.extend<Fixtures, { server: Server; standIn: ScriptedModel }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads what a fixture needs from it.
  standIn: [async ({}, use) => use(new ScriptedModel()), { scope: "worker" }],

  server: [
    async ({ standIn }, use) => {
      const server = new Server(await standIn.start());
      await server.start();
      await use(server);
      await server.remove();
      standIn.stop();
    },
    { scope: "worker" },
  ],

  baseURL: ({ server }, use) => use(server.url),

  // Every test also shows that nothing crashed, was blocked, or was fetched from elsewhere.
  context: async ({ context, server }, use) => {
    // The server lasts for all tests, and none may lend to the next.
    await fetch(`${server.url}/api/memory`, { method: "DELETE" });
    const faults: string[] = [];
    const crashed = (error: WebError) => faults.push(error.error().message);
    const logged = (message: ConsoleMessage) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    };
    const fetched = (request: Request) => {
      if (new URL(request.url()).origin !== server.url) faults.push(`Fetched ${request.url()}`);
    };
    context.on("weberror", crashed).on("console", logged).on("request", fetched);
    await use(context);
    context.off("weberror", crashed).off("console", logged).off("request", fetched);
    expect(faults).toEqual([]);
  },

  call: ({ server }, use) =>
    use(async (method, path, body) => {
      const response = await fetch(server.url + path, {
        method,
        headers: { "content-type": "application/json", origin: server.url },
        body: JSON.stringify(body),
      });
      if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
      return response.json();
    }),

  start: ({ call }, use) =>
    use(async (body, { plans } = {}) => {
      let { workspace } = await call<Schemas["Changed"]>("POST", "/api/workspaces", body);
      const at = (path: string) =>
        `/api/workspaces/${workspace.id}/${path}?revision=${workspace.revision}`;
      if (plans) {
        ({ workspace } = await call<Schemas["Changed"]>("PATCH", at("settings"), { count: plans }));
        let job = await call<Schemas["Job"]>("POST", at("make"));
        while (job.state === "queued" || job.state === "running") {
          job = await call("GET", `/api/jobs/${job.id}?wait=20`);
        }
        expect(job.error).toBeNull();
      }
      return `/w/${workspace.id}`;
    }),

  model: async ({ standIn, call }, use) => {
    await use(standIn);
    await call("PUT", "/api/models/current", { name: "none" });
  },
});

declare const axe: typeof Axe;
const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** Runs axe on what is on screen, in light and in dark. */
export async function expectAccessible(page: Page): Promise<void> {
  // Loading it costs more than running it, so it is loaded once a page.
  if (await page.evaluate(() => typeof axe === "undefined")) await page.evaluate(`${AXE};0`);
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator("html")).toHaveAttribute("data-mantine-color-scheme", colorScheme);
    // Only the colours differ between the two.
    const only = colorScheme === "dark" ? { runOnly: ["color-contrast"] } : {};
    const violations = await page.evaluate(async (only) => {
      // Colours are judged where their fading ends. The end of one fade can start another.
      const fading = () => document.getAnimations().filter((one) => one instanceof CSSTransition);
      for (let fades = fading(); fades.length; fades = fading()) fades.forEach((f) => f.finish());
      return (await axe.run({ ...only, resultTypes: ["violations"] })).violations;
    }, only);
    const serious = violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
      );
    expect(serious, colorScheme).toEqual([]);
  }
}

export { expect };
