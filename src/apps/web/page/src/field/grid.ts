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

/** A Robot that is no more cells beyond a field's edge has merely stepped out. */
const NEAR = 3;

/** The Robot's cell, if it has run far off a field with no border. */
export function strayRobot(grid: Grid): Point | undefined {
  const robot = grid.signs.find((sign) => sign.role === "figure")?.cell;
  if (!robot) {
    return undefined;
  }
  const beyond = Math.max(-robot.x, -robot.y, robot.x - grid.width + 1, robot.y - grid.height + 1);
  return beyond > NEAR ? robot : undefined;
}

export function strayInWords(grid: Grid): string | undefined {
  const robot = strayRobot(grid);
  if (!robot) {
    return undefined;
  }
  const ways = [
    robot.x < 0 && "влево",
    robot.x >= grid.width && "вправо",
    robot.y < 0 && "вверх",
    robot.y >= grid.height && "вниз",
  ];
  return `Робот ушёл далеко ${ways.filter(Boolean).join(" и ")}`;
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
