// Accessibility and overflow checks for any screen.
import { AxeBuilder } from "@axe-core/playwright";
import { expect } from "@playwright/test";

const WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"];

export async function expectAccessible(page, where) {
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ["violations"] })
    .withTags(WCAG)
    .analyze();
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.target} ${node.failureSummary}`),
  );
  expect.soft(found, where).toEqual([]);
}

/** Returns the HTML of elements that scroll horizontally, and of controls or text outside the viewport. */
export function findOverflowingElements() {
  const isScrollable = (element) =>
    element === document.documentElement || /auto|scroll/.test(getComputedStyle(element).overflowX);
  const exceedsViewport = ({ left, right }) => left < -1 || right > document.documentElement.clientWidth + 1;
  return [...document.querySelectorAll("*:not(svg *, textarea)")]
    .filter((element) => element.checkVisibility())
    .filter(
      (element) =>
        (isScrollable(element) && element.scrollWidth > element.clientWidth + 1) ||
        (element.matches("button, select, input, p, dd") && exceedsViewport(element.getBoundingClientRect())),
    )
    .map((element) => element.cloneNode().outerHTML);
}
