import { addMust, button, closeDialog, lane, nextStep, openRule, planCard, rule } from "./board";
import { expect, expectAccessible, test } from "./harness";

const VENICE = `Help me create a two-day family trip to Venice for Mom, Dad, Bob and Susan.
Every meal must be followed by medication. Nothing before 9am.
We would like it to feel adventurous.`;

const step = (title: string, day: number, start: string, minutes = 60) => ({
  title,
  day,
  start,
  minutes,
  tags: [],
});
const PILLS = step("Medication", 1, "13:30", 5);

/** A planner whose first draft forgets the medication until it is told, and a judge who likes boats. */
function plannerAndJudge(prompt: string, request: string) {
  if (request.includes('"weekday"')) return { weekday: "Tuesday" };
  if (request.includes('"tastes"')) {
    const lively = prompt.includes("Kayaking");
    const taste = {
      steps: [lively ? "Kayaking" : "Rialto stroll"],
      reason: "It decides.",
      level: lively ? "met" : "not met",
      suggestion: "Add Kayaking on Day 2",
    };
    return { tastes: [taste], stars: lively ? 5 : 2 };
  }
  if (!request.includes('"steps"')) return { rules: [] };
  if (prompt.includes("Gondola ride")) return { steps: [PILLS], drop: [] };
  const number = Number(/this is number (\d)/.exec(prompt)?.[1]);
  const outing = ["Gondola ride", "Kayaking", "Lace shopping"][number - 1] ?? "Glass museum";
  const steps = [
    step(outing, 1, "10:00"),
    step("Lunch", 1, "12:30"),
    step("Rialto stroll", 2, "10:00"),
  ];
  return { steps: number > 1 ? [...steps, PILLS] : steps, drop: [] };
}

test("U-Define: a family trip with hard and soft rules", async ({ page, model }) => {
  model.script = plannerAndJudge;

  await test.step("the rules are found, read back and ticked", async () => {
    await page.goto("/");
    await page.getByRole("textbox", { name: "What are you planning?" }).fill(VENICE);
    await button(page, "Start").click();
    await expect(nextStep(page)).toContainText("3 rules are waiting for your tick");
    await expect(rule(lane(page, "Prefer"), "adventurous")).toBeVisible();
    await expect(button(page, "Dismiss the notes")).toBeHidden();
    const card = await openRule(page, "Every meal");
    await expect(card).toContainText('every "meal" is followed by "medication"');
    await button(card, /^Yes, that/).click();
    await expect(card.getByRole("switch", { name: "Use this rule" })).toBeChecked();
    await closeDialog(page);
    await button(page, "Tick all 2 rules").click();
  });

  await test.step("an open request needs a model, and the way there is offered", async () => {
    await button(page, "Make plans").click();
    await expect(page.getByText("lists no tasks")).toHaveCount(1);
    await page.getByRole("alert").getByRole("link", { name: "Choose a model" }).click();
    await button(page, "More choices").click();
    await page.getByRole("radio", { name: "Another server" }).check();
    await page.getByLabel("The model’s name").fill("scripted");
    await page.getByLabel("It is strong enough").check();
    await button(page, "Test it").click();
    await expect(page.getByText("It works")).toBeVisible();
    await button(page, "Use this model").click();
    await expect(page.locator("[data-chosen]")).toContainText("In use");
    await expectAccessible(page);
    await button(page, "Back").click();
  });

  const plans = page.getByRole("article");
  await test.step("three candidates, one of them after a round of feedback", async () => {
    await button(page, "Make plans").click();
    await expect(nextStep(page)).toContainText("keeps every Must");
    await expect(plans.getByText("Every Must holds")).toHaveCount(3);
    const attempt = plans.filter({ hasText: "An earlier attempt" });
    await expect(attempt).toContainText("Breaks 1 Must");
    await expect(attempt).toContainText("Every meal must be followed by medication");
    await expect(plans.filter({ hasText: "Best" })).toContainText("5 of 5");
  });

  await test.step("a plan that is not the best is revised by the judge's suggestion", async () => {
    await plans.filter({ hasText: "from Plan" }).getByRole("link").click();
    await button(page, "Add Kayaking on Day 2").click();
    await button(page, "Revise").click();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("Plan 5");
    await page.getByRole("navigation", { name: "Where you are" }).getByRole("link").click();
    await expect(planCard(page, "Plan 5")).toContainText("Add Kayaking on Day 2");
    await expect(planCard(page, "Plan 5")).toContainText("Every Must holds");
    await expect(planCard(page, "Plan 5")).toContainText("5 of 5");
  });
});

test("VeriPlan: escorting a family, with one rule made flexible", async ({ page }) => {
  const PAIRS = "every step has at most 2 people";
  const HASTE = "there are at most 5 steps";

  await test.step("with every rule strict there is no plan, and the map says why", async () => {
    await page.goto("/");
    await button(page, /^Hospital escort/).click();
    await button(page, "Settings").click();
    await page.getByLabel("Plans to make each time").selectOption("1");
    await expectAccessible(page);
    await closeDialog(page);
    await addMust(page, HASTE);
    await button(page, "Make plans").click();
    await expect(page.getByRole("region", { name: "Conflict" })).toContainText(PAIRS);
    await expect(rule(lane(page, "Must"), PAIRS)).toContainText("Clashes");
    await expectAccessible(page);
  });

  await test.step("at half strictness the plan is valid, and the miss is reported", async () => {
    const card = await openRule(page, PAIRS);
    await card.locator(".mantine-Slider-track").click();
    await expect(card).toContainText("Prefer, medium");
    await closeDialog(page);
    await expect(rule(lane(page, "Prefer"), PAIRS)).toBeVisible();
    await button(page, /^Make (new )?plans/).click();
    await expect(nextStep(page)).toContainText("keeps every Must");
    await expect(
      rule(lane(page, "Prefer"), PAIRS).getByRole("img", { name: "Missed" }),
    ).toBeVisible();
  });

  await test.step("the protocol matters more than haste after all", async () => {
    await rule(lane(page, "Prefer"), PAIRS).dragTo(lane(page, "Must"));
    await expect(nextStep(page)).toContainText("breaks 1 Must");
    await page.getByRole("checkbox", { name: `Use: ${HASTE}` }).click();
    await expect(rule(lane(page, "Must"), HASTE)).toContainText("Off");
    await button(page, "Make new plans").click();
    await expect(nextStep(page)).toContainText("keeps every Must");
    await expect(page.getByRole("article").filter({ hasText: "7 steps" })).toContainText(
      "Every Must holds",
    );
  });
});
