import type { Locator, Page } from "@playwright/test";
import { expect } from "./harness";

export const OPEN_DAY = `Monday 14 June 2027
09:00-10:00 Briefing
10:30-12:00 Workshop, $120
12:00-13:00 Lunch, $45
Tuesday 15 June 2027
09:00-11:00 Rehearsal
14:00-15:00 Debrief`;

const RULES = `The briefing comes before the workshop
Lunch starts at 12:00
The total cost is at most $200`;

/** A new workspace's body: a plan of the user's own, with rules. */
export function brought(plan = OPEN_DAY, rules = RULES) {
  return { plan: { text: plan }, rules: { text: rules } };
}

/** The briefing comes too late. */
export const BROKEN = brought(OPEN_DAY.replace("09:00-10:00", "14:00-15:00"));

export function planPage(page: Page) {
  const verdict = page.getByRole("status", { name: "Verdict" });
  return {
    verdict,
    broken: page.getByRole("list", { name: "Broken Musts" }),
    button: (name: string) => page.getByRole("button", { name, exact: true }),
    step: (title: string) =>
      page
        .getByRole("application", { name: "Timeline" })
        .getByRole("button", { name: new RegExp(`^${title},`) }),
    /** Waits until every edit has been saved and checked. */
    async expectVerdict(words: string) {
      await expect(verdict).toContainText(words);
      await expect(verdict).toHaveAttribute("aria-busy", "false");
    },
  };
}

export async function boxOf(locator: Locator) {
  await expect(locator).toBeVisible();
  const { x = 0, y = 0, width = 0, height = 0 } = (await locator.boundingBox()) ?? {};
  return { x: x + width / 2, y: y + height / 2, width, height };
}

/** Takes hold of the middle of something and moves the mouse, without letting go. */
export async function pull(page: Page, what: Locator, dx: number, dy: number) {
  const { x, y } = await boxOf(what);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + dx, y + dy, { steps: 3 });
}
