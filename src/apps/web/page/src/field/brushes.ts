// Turns drags and keys on the field into changes of it.

import { signal } from "@preact/signals";
import type {
  Direction,
  FieldChange,
  Grid,
  Point,
  RemoteKey,
  ToolCommand,
} from "../engine/protocol";
import { useTool } from "../state/classroom";
import { ARROWS } from "../state/keys";
import type { Stroke } from "./gestures";
import { cellAt, has, isInside, isSame, step } from "./grid";

/** With `outline`, walls follow the drag round corners. */
export type Brush = "wall" | "outline" | "paint" | "robot" | "mark" | "finish" | "radiation";

export const brush = signal<Brush>("wall");
export const radiation = signal(5);

/** A press nearer than this to the middle of the Robot's cell takes hold of it. */
const GRIP = 0.33;

/** The workspace's field editor, or the task editor's. */
type Tool = (command: ToolCommand) => void;

/** In cells: a drag's way is judged by so much of it, and it takes no wall this near to a corner. */
const HEADING = 0.2;
const CORNER = 0.3;

type Change = (cell: Point, what: FieldChange) => void;

/** Makes changes that one undo takes back together. */
function changesOfOneStroke(tool: Tool): Change {
  let hasBegun = false;
  return (cell, what) => {
    tool({ moveCursor: cell });
    tool(hasBegun ? { continueStroke: what } : { change: what });
    hasBegun = true;
  };
}

/** Calls `visit` once for each cell of the field that the drag enters. */
function eachCell(grid: Grid, visit: (cell: Point) => void, mayRepeat = false): Stroke {
  let seen: Point[] = [];
  return (point) => {
    const cell = cellAt(point);
    if (isInside(grid, cell) && !seen.some((known) => isSame(known, cell))) {
      seen = mayRepeat ? [cell] : [...seen, cell];
      visit(cell);
    }
  };
}

/** The drag stays on the line nearest to its start, and builds or removes all walls along it. */
function wallStroke(grid: Grid, start: Point, change: Change): Stroke {
  const nearest = { x: Math.round(start.x), y: Math.round(start.y) };
  const isUpright = Math.abs(start.x - nearest.x) < Math.abs(start.y - nearest.y);
  const isFarEdge = isUpright ? nearest.x === grid.width : nearest.y === grid.height;
  const sides: [Direction, Direction] = isUpright ? ["left", "right"] : ["up", "down"];
  const side = sides[isFarEdge ? 1 : 0];
  const shift = isFarEdge ? -0.5 : 0.5;
  const onLine = ({ x, y }: Point) =>
    isUpright ? { x: nearest.x + shift, y } : { x, y: nearest.y + shift };

  const wasWall = has(grid, cellAt(onLine(start)), side);
  const stroke = eachCell(grid, (cell) => {
    if (has(grid, cell, side) === wasWall) {
      change(cell, { wall: side });
    }
  });
  return (point) => stroke(onLine(point));
}

/** A whole figure is drawn in one drag, from corner to corner. Its first wall tells whether it erases. */
function outlineStroke(grid: Grid, start: Point, change: Change): Stroke {
  const offLine = (number: number) => Math.abs(number - Math.round(number));
  const seen = new Set<string>();
  let erases: boolean | undefined;
  const take = ({ x, y }: Point, isUpright: boolean) => {
    const after = cellAt(isUpright ? { x: Math.round(x), y } : { x, y: Math.round(y) });
    const [front, back]: [Direction, Direction] = isUpright ? ["left", "right"] : ["up", "down"];
    const [cell, side] = isInside(grid, after) ? [after, front] : [step(after, front), back];
    const name = `${cell.x} ${cell.y} ${side}`;
    if (offLine(isUpright ? y : x) > CORNER && isInside(grid, cell) && !seen.has(name)) {
      seen.add(name);
      erases ??= has(grid, cell, side);
      if (has(grid, cell, side) === erases) {
        change(cell, { wall: side });
      }
    }
  };
  let last = start;
  return (point) => {
    const [across, down] = [Math.abs(point.x - last.x), Math.abs(point.y - last.y)];
    if (isSame(point, start)) {
      take(point, offLine(point.x) < offLine(point.y));
    } else if (Math.max(across, down) > HEADING) {
      take(point, down > across);
      last = point;
    }
  };
}

function holdsRobot({ robot }: Grid, { x, y }: Point): boolean {
  return Math.hypot(x - robot.x - 0.5, y - robot.y - 0.5) < GRIP;
}

function toggleRadiation(grid: Grid, cell: Point): FieldChange {
  const present = grid.radiation.find(([place]) => isSame(place, cell))?.[1];
  return { radiation: present === radiation.value ? 0 : radiation.value };
}

export function beginStroke(
  grid: Grid,
  start: Point,
  chosen = brush.value,
  tool: Tool = useTool,
): Stroke {
  const change = changesOfOneStroke(tool);
  if (chosen === "robot" || (["wall", "outline"].includes(chosen) && holdsRobot(grid, start))) {
    return eachCell(grid, (cell) => change(cell, "robot"), true);
  }
  switch (chosen) {
    case "wall":
      return wallStroke(grid, start, change);
    case "outline":
      return outlineStroke(grid, start, change);
    case "finish":
      return eachCell(grid, (cell) => change(cell, "finish"));
    case "radiation":
      return eachCell(grid, (cell) => change(cell, toggleRadiation(grid, cell)));
    default: {
      const wasSet = has(grid, cellAt(start), chosen);
      return eachCell(grid, (cell) => has(grid, cell, chosen) === wasSet && change(cell, chosen));
    }
  }
}

const SIDES: Record<string, Direction | undefined> = {
  KeyW: "up",
  KeyA: "left",
  KeyS: "down",
  KeyD: "right",
};

const CHANGES: Record<string, FieldChange | undefined> = {
  Space: "paint",
  KeyM: "mark",
  KeyF: "finish",
  KeyR: "robot",
  KeyB: "border",
};

/** False where the key is not the field editor's. */
export function pressInEditor(grid: Grid, event: KeyboardEvent, tool: Tool = useTool): boolean {
  const way = ARROWS[event.code];
  const side = SIDES[event.code];
  const wanted = side ? { wall: side } : CHANGES[event.code];
  if (event.ctrlKey || event.metaKey || event.altKey) {
    return false;
  } else if (event.code === "KeyZ") {
    tool("undo");
  } else if (way) {
    tool({ moveCursor: step(grid.focus, way) });
  } else if (wanted) {
    tool({ change: wanted });
  } else if (event.code === "KeyX") {
    tool({ change: toggleRadiation(grid, grid.focus) });
  } else {
    return false;
  }
  return true;
}

function remoteKey(code: string): RemoteKey | undefined {
  const arrow = ARROWS[code];
  const side = SIDES[code];
  if (arrow) {
    return { arrow };
  }
  if (side) {
    return { side };
  }
  if (code === "Space") {
    return "space";
  }
  return code === "KeyC" ? "here" : undefined;
}

/** False where the key is not the remote's. */
export function pressOnRemote(event: KeyboardEvent): boolean {
  const key = event.ctrlKey || event.metaKey ? undefined : remoteKey(event.code);
  if (key) {
    useTool({ press: key });
  } else if (event.code === "Backspace") {
    useTool("undo");
  } else if (event.code === "Delete") {
    useTool("clearCommands");
  } else if (event.code === "Enter") {
    useTool("writeCommands");
  } else {
    return false;
  }
  return true;
}
