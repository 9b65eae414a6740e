// The picture of a drawing. Its y grows upwards and the plane's downwards, so each y is negated.

import type { Drawing, Point } from "../engine/protocol";
import { type Colour, line, type Pen } from "./pen";

/** In pixels: the least gap between two lines of the grid, and between two numbers. */
const GRID_GAP = 14;
const LABEL_GAP = 44;

const DOTS: Record<Drawing["dots"][number]["kind"], Colour> = {
  inside: "good",
  border: "asked",
  shared: "bad",
};

/** The least of 1, 2, 5, 10 and so on that is no less than this. */
function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return [1, 2, 5].map((digit) => digit * power).find((step) => step >= least) ?? 10 * power;
}

function multiples(step: number, low: number, high: number): number[] {
  const first = Math.ceil(low / step);
  const count = Math.floor(high / step) - first + 1;
  return Array.from({ length: count }, (_, index) => (first + index) * step);
}

function drawAxes(pen: Pen, drawing: Drawing, hasNumbers: boolean): void {
  const { first, last } = pen.sight;
  const [left, bottom, right, top] = drawing.frame;
  const unit = Math.max(right - left, top - bottom) > 2 ? 1 : 0;
  const step = roundStep(Math.max(GRID_GAP * pen.pixel, unit));
  const upright = (path: CanvasRenderingContext2D, x: number) =>
    line(path, { x, y: first.y }, { x, y: last.y });
  const level = (path: CanvasRenderingContext2D, y: number) =>
    line(path, { x: first.x, y }, { x: last.x, y });
  pen.stroke("grid", 0, (path) => {
    for (const x of multiples(step, first.x, last.x)) {
      upright(path, x);
    }
    for (const y of multiples(step, first.y, last.y)) {
      level(path, y);
    }
  });
  pen.stroke("muted", 0, (path) => {
    upright(path, 0);
    level(path, 0);
  });
  if (!hasNumbers) {
    return;
  }

  const labelStep = roundStep(Math.max(LABEL_GAP * pen.pixel, step));
  const label = (at: Point, value: number) =>
    pen.text("muted", at, 11 * pen.pixel, String(Number(value.toPrecision(9))));
  for (const x of multiples(labelStep, first.x + LABEL_GAP * pen.pixel, last.x)) {
    label({ x, y: last.y - 9 * pen.pixel }, x);
  }
  for (const y of multiples(labelStep, first.y, last.y - 18 * pen.pixel)) {
    label({ x: first.x + 20 * pen.pixel, y }, -y);
  }
}

/** Black and white follow the theme, as ink and paper. */
function inkOf(code: string): Colour {
  if (code === "#000000") {
    return "text";
  }
  return code === "#ffffff" ? "field" : (code as Colour);
}

/** Whether the pen is on its way along this segment. */
function isOnSegment(at: Point, from: Point, to: Point): boolean {
  const length = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
  return length(from, at) + length(at, to) < length(from, to) * 1.001;
}

function drawStrokes(pen: Pen, drawing: Drawing, at: Point): void {
  const width = (drawing.isSimplified ? 1 : 2) * pen.pixel;
  for (const stroke of drawing.strokes) {
    pen.stroke(inkOf(stroke.colour), width, (path) => {
      for (let index = 0; index < stroke.ends.length; index += 4) {
        const [x = 0, y = 0, endX = 0, endY = 0] = stroke.ends.slice(index, index + 4);
        const from = { x, y: -y };
        const to = { x: endX, y: -endY };
        const isLast = stroke === drawing.strokes.at(-1) && index + 4 === stroke.ends.length;
        const isGrowing =
          isLast && Math.hypot(endX - drawing.pen.x, endY - drawing.pen.y) < pen.pixel;
        line(path, from, isGrowing && isOnSegment(at, from, to) ? at : to);
      }
    });
  }
}

function drawTurtle(pen: Pen, isDown: boolean): void {
  const limbs = [
    [0, -13, 4],
    [-8, -6, 3],
    [8, -6, 3],
    [-8, 7, 3],
    [8, 7, 3],
  ] as const;
  for (const [x, y, radius] of limbs) {
    pen.disc("trail", { x, y }, radius);
  }
  pen.fill("accent", (path) => path.ellipse(0, 0, 8, 10, 0, 0, 2 * Math.PI));
  if (!isDown) {
    pen.fill("on-accent", (path) => path.ellipse(0, 0, 5, 7, 0, 0, 2 * Math.PI));
  }
}

function drawPencil(pen: Pen, isDown: boolean): void {
  const outline = (path: CanvasRenderingContext2D) => {
    path.moveTo(0, 0);
    for (const [x, y] of [
      [3, -10],
      [15, -22],
      [22, -15],
      [10, -3],
    ] as const) {
      path.lineTo(x, y);
    }
    path.closePath();
  };
  pen.fill(isDown ? "accent" : "surface", outline);
  pen.stroke("accent", 0, outline);
}

/** `at` and `heading` are the pen's while it is on its way. A small picture has no numbers. */
export function drawCanvas(pen: Pen, drawing: Drawing, at: Point, heading: number): void {
  const isLarge = (pen.sight.last.y - pen.sight.first.y) / pen.pixel > 140;
  drawAxes(pen, drawing, isLarge);
  drawStrokes(pen, drawing, at);
  for (const { x, y, width, height, text, colour } of drawing.texts) {
    pen.text(inkOf(colour), { x: x + width / 2, y: -y - height * 0.35 }, height, text, width);
  }
  if (isLarge) {
    const draw = drawing.pen.heading === null ? drawPencil : drawTurtle;
    pen.inPixels(at, heading, () => draw(pen, drawing.pen.isDown));
  }
  for (const { x, y, kind } of drawing.dots) {
    pen.disc(DOTS[kind], { x, y: -y }, Math.min(0.25, 4 * pen.pixel));
  }
}
