import { expect, expectAccessible, test } from "./harness";

test("an example gives checked plans with no model", async ({ page }) => {
  await page.goto("/");
  await page.getByRole("button", { name: /^Wedding/ }).click();
  await page.getByRole("button", { name: "Make plans" }).click();
  await expect(page.getByRole("button", { name: /^Open Plan/ })).toBeVisible();
  await expect(page.getByRole("article").getByText("Every must holds")).toHaveCount(3);
  await expectAccessible(page);
});
