import { button } from "./board";
import { expect, expectAccessible, test as base } from "./harness";
import { Server } from "./server";

// A server of its own, since users would lock the other tests out.
const test = base.extend({
  server: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads what a fixture needs from it.
    async ({}, use) => {
      const server = new Server("");
      await server.start();
      await use(server);
      await server.remove();
    },
    { scope: "worker" },
  ],
});

test("a user signs in, sees no model settings, signs out, and is revoked", async ({
  page,
  server,
}) => {
  const token = server.users("add", "Ann");
  const signIn = async (typed: string) => {
    await page.getByLabel("Token", { exact: true }).fill(typed);
    await button(page, "Open the board").click();
  };
  await page.goto("/settings");
  await signIn("pp_wrong");
  await expect(page.getByRole("alert")).toContainText("wrong, or has been revoked");
  await signIn(token);
  await expect(page.getByText("set by whoever runs planproof")).toBeVisible();
  await expect(page.getByRole("radiogroup", { name: "Language model" })).toHaveCount(0);
  await button(page, "Signed in as Ann").click();
  await expectAccessible(page);
  await page.getByRole("menuitem", { name: "Sign out" }).click();

  await signIn(token);
  await button(page, /^Trip to Venice/).click();
  await expect(button(page, "History")).toBeVisible();
  server.users("revoke", "Ann");
  await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
});
