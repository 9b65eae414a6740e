// Which part of the plane a canvas shows.

import type { Picture, Point } from "../engine/protocol";

export interface Size {
  width: number;
  height: number;
}

/** The point in the middle of the canvas, and the pixels in one cell. */
export interface Camera extends Point {
  scale: number;
}

/** How far a pupil may zoom, against the scale that fits. */
const ZOOMS = { least: 0.2, greatest: 200 };

/** Against a picture's scale on paper: the least that is easy to read, and the most that fits. */
const SCALES = { readable: 0.75, greatest: 3 };

/** In pixels. A canvas that is no higher has no room for numbers or a pen. */
export const THUMBNAIL = 140;

/** In pixels: the width of the left ruler and the height of the upper one, and a gap around a sheet. */
export const RULERS = { width: 32, height: 18, gap: 6 };

export function fit(picture: Picture, size: Size): Camera {
  if (size.height <= THUMBNAIL || !picture.shapes.some(({ kind }) => kind === "rulers")) {
    return fitWhole(picture, size);
  }
  const { width, height, gap } = RULERS;
  const room = {
    width: Math.max(size.width - width - 2 * gap, 1),
    height: size.height - height - 2 * gap,
  };
  return pan(fitWhole(picture, room), { x: width / 2, y: height / 2 });
}

function fitWhole({ frame, scale, closeUp }: Picture, size: Size): Camera {
  const fitting = Math.min(size.width / frame.width, size.height / frame.height);
  if (closeUp && fitting < SCALES.readable * scale) {
    return { x: closeUp[0], y: closeUp[1], scale: SCALES.readable * scale };
  }
  return {
    x: frame.left + frame.width / 2,
    y: frame.top + frame.height / 2,
    scale: Math.min(fitting, SCALES.greatest * scale),
  };
}

/** The factor that keeps a camera's zoom within the limits. */
export function boundedZoom(factor: number, camera: Camera, fitted: Camera): number {
  const wanted = (camera.scale * factor) / fitted.scale;
  return (Math.min(Math.max(wanted, ZOOMS.least), ZOOMS.greatest) * fitted.scale) / camera.scale;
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
  const scale = camera.scale * factor;
  const before = toPlane(camera, size, pixel);
  const after = toPlane({ ...camera, scale }, size, pixel);
  return { x: camera.x + before.x - after.x, y: camera.y + before.y - after.y, scale };
}

export function between(from: Point, to: Point, share: number): Point {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}
