// Which part of the plane a canvas shows.

import type { Area, Point } from "../engine/protocol";

export interface Size {
  width: number;
  height: number;
}

/** The point in the middle of the canvas, and the pixels in one cell. */
export interface Camera extends Point {
  scale: number;
}

const SCALES = { least: 4, greatest: 200, greatestFitted: 96 };
/** In cells, around the frame. */
const MARGIN = 0.4;

export function fit({ first, last }: Area, size: Size): Camera {
  const width = last.x - first.x + 1;
  const height = last.y - first.y + 1;
  const across = size.width / (width + 2 * MARGIN);
  const down = size.height / (height + 2 * MARGIN);
  return {
    x: first.x + width / 2,
    y: first.y + height / 2,
    scale: Math.max(1, Math.min(across, down, SCALES.greatestFitted)),
  };
}

export function toPlane(camera: Camera, size: Size, pixel: Point): Point {
  return {
    x: camera.x + (pixel.x - size.width / 2) / camera.scale,
    y: camera.y + (pixel.y - size.height / 2) / camera.scale,
  };
}

export function pan(camera: Camera, pixels: Point): Camera {
  return {
    ...camera,
    x: camera.x - pixels.x / camera.scale,
    y: camera.y - pixels.y / camera.scale,
  };
}

/** The point under `pixel` stays where it is. */
export function zoom(camera: Camera, size: Size, pixel: Point, factor: number): Camera {
  const scale = Math.min(Math.max(camera.scale * factor, SCALES.least), SCALES.greatest);
  const before = toPlane(camera, size, pixel);
  const after = toPlane({ ...camera, scale }, size, pixel);
  return { x: camera.x + before.x - after.x, y: camera.y + before.y - after.y, scale };
}

export function between(from: Point, to: Point, share: number): Point {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}
