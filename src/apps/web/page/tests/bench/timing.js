// What the page's benchmarks share.

import { readFileSync } from "node:fs";
import { ROOT } from "../support/paths.js";

export function modelSolution(id) {
  const task = readFileSync(`${ROOT}/programs/tasks/${id}.task`, "utf8");
  return task.split("[решение]\n")[1].split("\n[")[0];
}

export function median(figures) {
  return figures.toSorted((a, b) => a - b)[Math.floor(figures.length / 2)];
}

/** Milliseconds from now, or from the start of the page, until an element is there. */
export function timeUntil(page, selector, action) {
  return page.evaluate(
    async ([wanted, button]) => {
      const start = button ? performance.now() : 0;
      document.querySelector(button)?.click();
      while (!document.querySelector(wanted)) {
        await new Promise((resolve) => setTimeout(resolve));
      }
      return performance.now() - start;
    },
    [selector, action],
  );
}
