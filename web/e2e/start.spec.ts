import { button, nextStep, SATURDAY } from "./board";
import { expect, expectAccessible, test } from "./harness";

test("a dropped plan is checked, and a bad file loses nothing", async ({ page }) => {
  const drop = async (name: string, text: string) => {
    const dataTransfer = await page.evaluateHandle(
      (file) => {
        const files = new DataTransfer();
        files.items.add(new File([file.text], file.name));
        return files;
      },
      { name, text },
    );
    await page.getByRole("heading", { level: 1 }).dispatchEvent("drop", { dataTransfer });
  };
  await page.goto("/");
  await expect(button(page, /^Trip to Venice/)).toBeVisible();
  await drop("week.xlsx", "\0\0 not a workbook");
  const rules = page.getByLabel("Rules it must keep");
  await rules.fill(SATURDAY.rules.text);
  await button(page, "Check it").click();
  await expect(page.getByRole("alert")).toContainText("week.xlsx");
  await expect(rules).toHaveValue(SATURDAY.rules.text);
  await expectAccessible(page);

  await drop("saturday.txt", SATURDAY.plan.text);
  await button(page, "Check it").click();
  await page.getByRole("navigation", { name: "Where you are" }).getByRole("link").click();
  await expect(nextStep(page)).toContainText("Plan 1 breaks 1 Must");
});

test("a workspace is renamed, backed up, deleted and brought back", async ({ page, start }) => {
  const board = await start({ ...SATURDAY, name: "Outing" });
  const choose = async (name: string, item: string) => {
    await button(page, `More for ${name}`).click();
    await page.getByRole("menuitem", { name: item }).click();
  };
  await page.goto("/");
  await choose("Outing", "Rename");
  await page.getByRole("textbox", { name: "Name" }).fill("Day out");
  await button(page, "Rename").click();

  const download = page.waitForEvent("download");
  await choose("Day out", "Download a backup");
  const backup = await (await download).path();
  await choose("Day out", "Delete");
  await button(page, "Delete for good").click();
  await expect(button(page, "More for Day out")).toBeHidden();
  await page.goto(board);
  await page.getByRole("link", { name: "Back to the start" }).click();

  const chooser = page.waitForEvent("filechooser");
  await button(page, "Import a backup").click();
  await (await chooser).setFiles(backup);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Day out");
  await expect(nextStep(page)).toContainText("Plan 1 breaks 1 Must");
});
