// What each kind of picture takes up, what moves in it, and how it is drawn.

import type { Picture, Point } from "../engine/protocol";
import { type Bounds, between } from "./camera";
import { drawCanvas } from "./draw-canvas";
import { drawGrid } from "./draw-grid";
import { drawVessels, vesselsBounds } from "./draw-vessels";
import { gridInWords, strayRobot } from "./grid";
import type { Pen } from "./pen";

/** All that glides, by its name. A single number is kept as `x`. */
export type Figures = Map<string, Point>;

/** In cells: the room around a field, and the farthest that its figures glide. */
const MARGIN = 0.4;
const LONGEST_GLIDE = 2.5;

/** In pixels. */
const CELL = { readable: 24, greatest: 96 };

export function boundsOf(picture: Picture): Bounds {
  switch (picture.kind) {
    case "grid": {
      const { first, last } = picture.frame;
      const width = last.x - first.x + 1 + 2 * MARGIN;
      const height = last.y - first.y + 1 + 2 * MARGIN;
      const robot = strayRobot(picture);
      return {
        left: first.x - MARGIN,
        top: first.y - MARGIN,
        width,
        height,
        greatestScale: CELL.greatest,
        closeUp: robot && { x: robot.x + 0.5, y: robot.y + 0.5, scale: CELL.readable },
      };
    }
    case "canvas": {
      const [left, bottom, right, top] = picture.frame;
      return { left, top: -top, width: right - left, height: top - bottom };
    }
    case "vessels":
      return vesselsBounds(picture);
  }
}

function placesIn(picture: Picture): [name: string, place: Point][] {
  switch (picture.kind) {
    case "grid":
      return picture.signs
        .filter(({ role }) => role === "figure")
        .map(({ meaning, cell }) => [meaning, cell]);
    case "canvas":
      return [
        ["pen", { x: picture.pen.x, y: -picture.pen.y }],
        ["heading", { x: picture.pen.heading ?? 0, y: 0 }],
      ];
    case "vessels":
      return picture.vessels.map(({ name, level }) => [name, { x: level, y: 0 }]);
  }
}

/** The figures at a share of their way from where they were. */
export function glide(picture: Picture, from: Figures | undefined, share: number): Figures {
  const figures: Figures = new Map();
  for (const [name, end] of placesIn(picture)) {
    let start = from?.get(name) ?? end;
    if (name === "heading") {
      // The shorter way round.
      start = { x: start.x + 360 * Math.round((end.x - start.x) / 360), y: 0 };
    }
    const hasJumped =
      picture.kind === "grid" && Math.hypot(end.x - start.x, end.y - start.y) > LONGEST_GLIDE;
    figures.set(name, hasJumped ? end : between(start, end, share));
  }
  return figures;
}

export function drawPicture(
  pen: Pen,
  picture: Picture,
  figures: Figures,
  cursor: Point | null,
): void {
  const placeOf = (name: string) => figures.get(name) ?? { x: 0, y: 0 };
  switch (picture.kind) {
    case "grid": {
      const signs = picture.signs.map((sign) =>
        sign.role === "figure" ? { ...sign, cell: placeOf(sign.meaning) } : sign,
      );
      drawGrid(pen, { ...picture, signs }, cursor);
      break;
    }
    case "canvas":
      drawCanvas(pen, picture, placeOf("pen"), placeOf("heading").x);
      break;
    case "vessels":
      drawVessels(pen, picture, (name) => placeOf(name).x);
      break;
  }
}

/** For a reader who does not see the picture. */
export function inWords(picture: Picture): string {
  switch (picture.kind) {
    case "grid":
      return gridInWords(picture);
    case "canvas":
      return picture.caption;
    case "vessels":
      return picture.vessels
        .map(({ name, size, level }) => `${name}: ${level} из ${size}`)
        .join(", ");
  }
}
