import AxeBuilder from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";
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
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    });
    context.on("request", (request) => {
      if (new URL(request.url()).origin !== server.url) faults.push(`Fetched ${request.url()}`);
    });
    await use(context);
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

/** Runs axe on what is on screen, in light and in dark. */
export async function expectAccessible(page: Page): Promise<void> {
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator("html")).toHaveAttribute("data-mantine-color-scheme", colorScheme);
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
    // Only the colours differ between the two.
    if (colorScheme === "dark") axe.withRules("color-contrast");
    const serious = (await axe.analyze()).violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
      );
    expect(serious, colorScheme).toEqual([]);
  }
}

export { expect };
