import type { Page } from "@playwright/test";
import { button, nextStep, rule, SATURDAY } from "./board";
import { expect, expectAccessible, test } from "./harness";

const ROTA = `Rota for the week of 1 March 2032. Staff are Orla, Tom and Ana.
Early shift 8:00-13:00 every day, 1 person.`;

async function reuse(page: Page, item: string) {
  await button(page, "Reuse").click();
  await page.getByRole("menuitem", { name: item }).click();
  return page.getByRole("dialog", { name: item });
}

test("next week's rota takes one sentence and a saved profile", async ({ page, start }) => {
  await page.goto(
    await start({ request: ROTA, rules: { text: "Nobody works more than 3 shifts a week" } }),
  );
  const dialog = await reuse(page, "Save as a profile");
  await dialog.getByLabel("Name").fill("Café");
  await dialog.getByLabel("Keep the tasks too").check();
  await button(dialog, "Save").click();
  await dialog.getByRole("link", { name: "See your profiles" }).click();
  await page
    .getByRole("article", { name: "Café" })
    .getByRole("link", { name: "Start from it" })
    .click();

  await expect(page.getByRole("checkbox", { name: "Café" })).toBeChecked();
  await page.getByLabel("What are you planning?").fill("Next week, Orla is off on Tuesday");
  await button(page, "Start").click();
  await expect(rule(page, "Orla is off on Tuesday").getByRole("checkbox")).toBeChecked();
  await expect(rule(page, "more than 3 shifts").getByRole("checkbox")).toBeChecked();
  await button(page, "Make plans").click();
  await expect(nextStep(page)).toContainText("keeps every Must", { timeout: 90_000 });
});

test("a review shows a clash, and applies the side that is ticked", async ({ page, start }) => {
  await page.goto(await start(SATURDAY));
  const dialog = await reuse(page, "Import rules from a spreadsheet");
  await dialog.getByLabel("Your rules").fill("Nothing before 8am\nThere is a lunch");
  await button(dialog, "Look it over").click();
  const clash = dialog.getByRole("group", { name: "A clash" });
  await clash.getByRole("checkbox", { name: "Nothing before 8am" }).check();
  await clash.getByRole("checkbox", { name: "Nothing before 9am" }).uncheck();
  await expectAccessible(page);
  await button(dialog, "Add 2 items, drop 1 of yours").click();
  await expect(nextStep(page)).toContainText("Plan 1 keeps every Must");
  await expect(button(page, "Reuse")).toBeFocused();
});
