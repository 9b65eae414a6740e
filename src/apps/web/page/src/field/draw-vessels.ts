// The picture of vessels. They stand on y = 0, and the tallest is `HEIGHT` units high.

import type { Vessels } from "../engine/protocol";
import type { Bounds } from "./camera";
import { line, type Pen } from "./pen";

const WIDTH = 2;
const PITCH = 3;
const HEIGHT = 5;
/** More marks of litres would run together. */
const MOST_MARKS = 30;

function present({ vessels }: Vessels): Vessels["vessels"] {
  return vessels.filter(({ size, level }) => size > 0 || level > 0);
}

export function vesselsBounds(scene: Vessels): Bounds {
  return {
    left: -0.6,
    top: -HEIGHT - 0.5,
    width: present(scene).length * PITCH + 0.2,
    height: HEIGHT + 2.4,
  };
}

/** `levelOf` gives the litres while the water is on its way. */
export function drawVessels(pen: Pen, scene: Vessels, levelOf: (name: string) => number): void {
  const tallest = Math.max(1, ...scene.vessels.map(({ size }) => size));
  const litre = HEIGHT / tallest;
  for (const [index, { name, size, level }] of present(scene).entries()) {
    const left = index * PITCH;
    const water = Math.min(levelOf(name), size) * litre;
    pen.fill(level === scene.goal ? "paint" : "water", (path) =>
      path.rect(left, -water, WIDTH, water),
    );
    pen.stroke("muted", 0, (path) => {
      for (let mark = 1; mark < size && tallest <= MOST_MARKS; mark++) {
        line(path, { x: left, y: -mark * litre }, { x: left + 0.35, y: -mark * litre });
      }
    });
    pen.stroke("wall", 0.08, (path) => {
      line(path, { x: left, y: -size * litre }, { x: left, y: 0 });
      path.lineTo(left + WIDTH, 0);
      path.lineTo(left + WIDTH, -size * litre);
    });
    pen.text("text", { x: left + WIDTH / 2, y: 0.5 }, 0.55, name);
    pen.text("muted", { x: left + WIDTH / 2, y: 1.1 }, 0.4, `${level} из ${size}`, PITCH);
  }
}
