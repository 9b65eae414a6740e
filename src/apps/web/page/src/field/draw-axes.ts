// The numbers of a maze's columns and rows, by which a player names its cells.

import type { Grid } from "../engine/protocol";
import type { Pen } from "./pen";

/** In cells. The numbers must fit the margin that is left around a field. */
const HEIGHT = 0.32;
const OFFSET = -0.21;
const WIDEST = 0.34;
/** In pixels. Smaller ones could not be read. */
const LEAST_HEIGHT = 5;

export function drawAxes(pen: Pen, { width, height }: Grid): void {
  if (HEIGHT / pen.pixel < LEAST_HEIGHT) {
    return;
  }
  const { first, last } = pen.visible;
  for (let x = Math.max(first.x, 0); x <= Math.min(last.x, width - 1); x++) {
    pen.text("muted", { x: x + 0.5, y: OFFSET }, HEIGHT, String(x + 1));
  }
  for (let y = Math.max(first.y, 0); y <= Math.min(last.y, height - 1); y++) {
    pen.text("muted", { x: OFFSET, y: y + 0.5 }, HEIGHT, String(y + 1), WIDEST);
  }
  pen.text("text", { x: width - OFFSET, y: OFFSET }, HEIGHT, "x");
  pen.text("text", { x: OFFSET, y: height - OFFSET }, HEIGHT, "y");
}
