// The picture of a field. A cell is one unit wide.

import type { Area, Direction, Grid, Point, Sign } from "../engine/protocol";
import { between } from "./camera";
import { drawAxes } from "./draw-axes";
import { has, STEPS, step } from "./grid";
import { type Colour, line, type Pen } from "./pen";

const SIDES = Object.keys(STEPS) as Direction[];

/** In pixels. Closer lines would be a grey blur. */
const FINEST_LATTICE = 6;

function within(cell: Point, x: number, y: number): Point {
  return { x: cell.x + x, y: cell.y + y };
}

function centre(cell: Point): Point {
  return within(cell, 0.5, 0.5);
}

function ends(cell: Point, side: Direction): [Point, Point] {
  const { x, y } = STEPS[side];
  const middle = within(centre(cell), x / 2, y / 2);
  return [within(middle, -y / 2, -x / 2), within(middle, y / 2, x / 2)];
}

function colourOf(sign: Sign): Colour {
  if (sign.ink === "robot") {
    return "accent";
  }
  return sign.ink === "asked" ? "asked" : "bad";
}

/** The visible part of the drawn rectangle. */
function shownArea(pen: Pen, grid: Grid): Area {
  const { first, last } = pen.visible;
  return {
    first: { x: Math.max(first.x, 0), y: Math.max(first.y, 0) },
    last: { x: Math.min(last.x, grid.width - 1), y: Math.min(last.y, grid.height - 1) },
  };
}

function cellsOf({ first, last }: Area): Point[] {
  const cells = [];
  for (let y = first.y; y <= last.y; y++) {
    for (let x = first.x; x <= last.x; x++) {
      cells.push({ x, y });
    }
  }
  return cells;
}

function drawLattice(pen: Pen, { first, last }: Area): void {
  pen.stroke("grid", 0, (path) => {
    for (let x = first.x; x <= last.x + 1; x++) {
      line(path, { x, y: first.y }, { x, y: last.y + 1 });
    }
    for (let y = first.y; y <= last.y + 1; y++) {
      line(path, { x: first.x, y }, { x: last.x + 1, y });
    }
  });
}

function drawCells(pen: Pen, grid: Grid): void {
  const area = shownArea(pen, grid);
  const cells = cellsOf(area);
  pen.fill("surface", (path) => path.rect(0, 0, grid.width, grid.height));
  pen.fill(grid.isMaze ? "wall" : "paint", (path) => {
    for (const { x, y } of [
      ...cells.filter((cell) => has(grid, cell, "paint")),
      ...grid.paintedAfar,
    ]) {
      path.rect(x, y, 1, 1);
    }
  });
  if (1 / pen.pixel >= FINEST_LATTICE) {
    drawLattice(pen, grid.hasBorder ? area : pen.visible);
  }
  pen.stroke("wall", Math.max(0.08, 2 * pen.pixel), (path) => {
    for (const cell of cells) {
      for (const side of SIDES.filter((candidate) => has(grid, cell, candidate))) {
        line(path, ...ends(cell, side));
      }
    }
  });
  for (const cell of cells.filter((candidate) => has(grid, candidate, "mark"))) {
    pen.disc("muted", within(cell, 0.78, 0.78), Math.max(0.07, 1.5 * pen.pixel));
  }
}

function drawLabels(pen: Pen, grid: Grid): void {
  for (const { cell, upper, lower, radiation } of grid.labels) {
    pen.text("text", within(cell, 0.22, 0.25), 0.3, upper ?? "");
    pen.text("text", within(cell, 0.22, 0.78), 0.3, lower ?? "");
    pen.text("bad", within(cell, 0.74, 0.25), 0.26, radiation ? String(Math.round(radiation)) : "");
  }
}

function drawTrail(pen: Pen, cell: Point, way: Direction): void {
  const from = centre(cell);
  const to = centre(step(cell, way));
  const tip = between(from, to, 0.3);
  const { x, y } = STEPS[way];
  pen.stroke("trail", 0.05, (path) => {
    line(path, from, to);
    line(path, tip, within(tip, -0.11 * (x + y), -0.11 * (y + x)));
    line(path, tip, within(tip, -0.11 * (x - y), -0.11 * (y - x)));
  });
}

function drawRobot(pen: Pen, at: Point): void {
  const { x, y } = centre(at);
  pen.stroke("accent", 0.045, (path) => line(path, { x, y: y - 0.2 }, { x, y: y - 0.31 }));
  pen.disc("accent", { x, y: y - 0.33 }, 0.05);
  pen.fill("accent", (path) => path.roundRect(x - 0.3, y - 0.21, 0.6, 0.5, 0.15));
  pen.disc("on-accent", { x: x - 0.12, y: y - 0.01 }, 0.06);
  pen.disc("on-accent", { x: x + 0.12, y: y - 0.01 }, 0.06);
  pen.stroke("on-accent", 0.035, (path) => path.arc(x, y, 0.17, 0.33 * Math.PI, 0.67 * Math.PI));
}

function drawSign(pen: Pen, grid: Grid, sign: Sign): void {
  const { cell, side } = sign;
  const colour = colourOf(sign);
  if (sign.role === "start") {
    pen.disc("trail", centre(cell), 0.11);
  } else if (sign.role === "trail" && side) {
    drawTrail(pen, cell, side);
  } else if (sign.role === "side" && side) {
    const [from, to] = ends(cell, side);
    // Dots, since a solid line would look like a wall.
    for (const share of [0.1, 0.24, 0.76, 0.9]) {
      pen.disc(colour, between(from, to, share), 0.05);
    }
    pen.disc(colour, between(from, to, 0.5), 0.16);
    pen.text("on-accent", between(from, to, 0.5), 0.24, sign.glyph);
  } else if (sign.role === "flaw") {
    pen.fill(
      colour,
      (path) => path.roundRect(cell.x + 0.08, cell.y + 0.08, 0.84, 0.84, 0.12),
      0.22,
    );
    pen.text(colour, within(cell, 0.23, 0.76), 0.38, sign.glyph);
  } else if (grid.isMaze) {
    pen.disc(colour, centre(cell), 0.4);
    pen.text("on-accent", within(cell, 0.5, 0.53), 0.5, sign.glyph);
  } else {
    drawRobot(pen, cell);
  }
}

/** From the lowest layer to the highest. */
const ROLES: Sign["role"][] = ["flaw", "trail", "start", "figure", "side"];

/** A figure's cell may be a fraction, while it is on its way. */
export function drawGrid(pen: Pen, grid: Grid, cursor: Point | null): void {
  drawCells(pen, grid);
  drawLabels(pen, grid);
  if (grid.isMaze) {
    drawAxes(pen, grid);
  }
  for (const role of ROLES) {
    for (const sign of grid.signs.filter((candidate) => candidate.role === role)) {
      drawSign(pen, grid, sign);
    }
  }
  if (cursor) {
    pen.stroke("asked", 0.05, (path) =>
      path.roundRect(cursor.x + 0.1, cursor.y + 0.1, 0.8, 0.8, 0.1),
    );
  }
}
