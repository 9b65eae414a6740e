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

export type Feature = keyof typeof BITS;

export function step(cell: Point, way: Direction): Point {
  return { x: cell.x + STEPS[way].x, y: cell.y + STEPS[way].y };
}

export function isSame(a: Point, b: Point): boolean {
  return a.x === b.x && a.y === b.y;
}

export function isInside(grid: Grid, { x, y }: Point): boolean {
  return x >= 0 && y >= 0 && x < grid.width && y < grid.height;
}

/** A wall on that side, paint or a mark. */
export function has(grid: Grid, cell: Point, feature: Feature): boolean {
  if (!isInside(grid, cell)) {
    return feature === "paint" && grid.paintedAfar.some((painted) => isSame(painted, cell));
  }
  return ((grid.cells.charCodeAt(cell.y * grid.width + cell.x) - ZERO) & BITS[feature]) !== 0;
}

export function gridInWords(grid: Grid): string {
  const parts = [`Поле ${grid.width} на ${grid.height}`];
  for (const { role, meaning, cell } of grid.signs) {
    if (role === "figure") {
      parts.push(`${meaning}: столбец ${cell.x + 1}, строка ${cell.y + 1}`);
    }
  }
  if (!grid.isMaze) {
    let painted = grid.paintedAfar.length;
    for (let index = 0; index < grid.cells.length; index++) {
      painted += (grid.cells.charCodeAt(index) - ZERO) & BITS.paint ? 1 : 0;
    }
    parts.push(`Закрашено клеток: ${painted}`);
  }
  return parts.join(". ");
}
