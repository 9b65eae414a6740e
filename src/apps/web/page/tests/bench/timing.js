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

/** Gives the action that drops these files, as the system would. A test's own drop stalls the page. */
export async function dropFromDisk(page, files) {
  const session = await page.context().newCDPSession(page);
  const drag = { x: 300, y: 300, data: { items: [], files, dragOperationsMask: 1 } };
  return async () => {
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await session.send("Input.dispatchDragEvent", { type, ...drag });
    }
  };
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
