import { addMust, button, lane, nextStep, openRule, rule, SATURDAY } from "./board";
import { expect, expectAccessible, test } from "./harness";
import { ScriptedModel } from "./model";

test("a second tab's change is shown, and never overwritten", async ({ page, context, start }) => {
  const board = await start(SATURDAY);
  const other = await context.newPage();
  await other.goto(board);
  await page.goto(board);

  const card = await openRule(page, "Nothing before 9am");
  await button(card, "Edit").click();
  await card.getByLabel("Your words").fill("Nothing before 7am");
  const theirs = await openRule(other, "Nothing before 9am");
  await button(theirs, "Edit").click();
  await theirs.getByLabel("Your words").fill("Nothing before 8am");
  await button(theirs, "Save").click();
  await expect(card.getByRole("alert")).toContainText("Nothing before 8am");
  await expect(card.getByLabel("Your words")).toHaveValue("Nothing before 7am");
  await expect(page.getByRole("region", { name: "Changed somewhere else" })).toBeVisible();

  // A tab that has not heard of a change is refused, and keeps what was typed.
  await other.route("**/events", (route) => route.abort());
  await other.reload();
  const box = other.getByRole("textbox", { name: "Add a Must" });
  await box.fill("No library on Sunday");
  await button(card, "Save").click();
  await expect(card.getByLabel("Your words")).toBeHidden();
  await box.press("Enter");
  await expect(other.getByRole("alert")).toContainText("Not saved");
  await expect(rule(lane(other, "Must"), "Nothing before 7am")).toBeVisible();
  await expect(box).toHaveValue("No library on Sunday");
  await addMust(other, "No library on Sunday");
  await expect(rule(lane(page, "Must"), "No library on Sunday")).toBeVisible();
});

test("long work can be cancelled, and outlives a reload and a crash", async ({
  page,
  server,
  model,
  call,
  start,
}) => {
  const board = await start({ request: "A day in Ghent", rules: { text: "Nothing before 9am" } });
  await call("PUT", "/api/models/current", { name: ScriptedModel.NAME, capable: true });
  let asked = 0;
  model.script = () => new Promise(() => asked++);
  const progress = page.getByRole("region", { name: "Making plans" });

  await page.goto(board);
  await button(page, "Make plans").click();
  await expect.poll(() => asked).toBe(1);
  await button(progress, "Cancel").click();
  await expect(progress).toBeHidden();

  await button(page, "Make plans").click();
  await expect.poll(() => asked).toBe(2);
  await page.reload();
  await expect(progress).toBeVisible();

  await server.kill();
  await expect(page.getByText("Reconnecting to planproof")).toBeVisible();
  await expectAccessible(page);
  model.script = () => ({
    steps: [{ title: `Walk ${asked++}`, day: 1, start: "10:00", minutes: 60, tags: [] }],
    drop: [],
  });
  await server.start();
  await expect(nextStep(page)).toContainText("keeps every Must");
  await expect(page.getByText("Reconnecting to planproof")).toBeHidden();
  await expect(progress).toBeHidden();
});

test("plans come through a chat window, after a reply of no use", async ({
  page,
  model,
  call,
  start,
}) => {
  model.script = () => expect(false, "Nothing is sent anywhere").toBe(true);
  const board = await start({ request: "A day in Ghent", rules: { text: "Nothing before 9am" } });
  await call("PUT", "/api/models/current", { name: "relay" });
  await page.goto(board);
  await button(page, "Make plans").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Paste the whole reply").fill("Have a lovely day!");
  await button(dialog, "Use this reply").click();
  await expect(dialog.getByRole("status")).toContainText("Here is a new message");

  const prompt = await dialog.getByLabel("Copy this").inputValue();
  const answers = [...new Set(prompt.match(/q\d+-\w+/g))].map((name, n) => [
    name,
    { steps: [{ title: `Walk ${n}`, day: 1, start: "10:00", minutes: 60, tags: [] }] },
  ]);
  await dialog
    .getByLabel("Paste the whole reply")
    .fill(JSON.stringify(Object.fromEntries(answers)));
  await button(dialog, "Use this reply").click();
  await expect(nextStep(page)).toContainText("keeps every Must");
  await expect(nextStep(page)).toContainText("come from your chat assistant");
});
