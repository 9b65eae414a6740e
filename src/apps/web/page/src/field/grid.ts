// Questions about a field's picture.

import type { Direction, Grid, Point } from "../engine/protocol";

export const STEPS: Record<Direction, Point> = {
  left: { x: -1, y: 0 },
  right: { x: 1, y: 0 },
  down: { x: 0, y: 1 },
  up: { x: 0, y: -1 },
};

const BITS = { left: 1, right: 2, down: 4, up: 8, paint: 16, mark: 32 };
const ZERO = "0".charCodeAt(0);

export function step(cell: Point, way: Direction): Point {
  return { x: cell.x + STEPS[way].x, y: cell.y + STEPS[way].y };
}

export function isSame(a: Point, b: Point): boolean {
  return a.x === b.x && a.y === b.y;
}

export function isInside(grid: Grid, { x, y }: Point): boolean {
  return x >= 0 && y >= 0 && x < grid.width && y < grid.height;
}

export function cellAt({ x, y }: Point): Point {
  return { x: Math.floor(x), y: Math.floor(y) };
}

/** For a cell that is inside. */
export function hasBit(grid: Grid, { x, y }: Point, bit: number): boolean {
  return ((grid.cells.charCodeAt(y * grid.width + x) - ZERO) & bit) !== 0;
}

export function hasMarks(grid: Grid): boolean {
  return [...new Set(grid.cells)].some((cell) => ((cell.charCodeAt(0) - ZERO) & BITS.mark) !== 0);
}

/** A wall on that side, paint or a mark. */
export function has(grid: Grid, cell: Point, feature: keyof typeof BITS): boolean {
  if (!isInside(grid, cell)) {
    return feature === "paint" && grid.paintedAfar.some((painted) => isSame(painted, cell));
  }
  return hasBit(grid, cell, BITS[feature]);
}
