// Which part of the plane a canvas shows.

import type { Point } from "../engine/protocol";

export interface Size {
  width: number;
  height: number;
}

/** The point in the middle of the canvas, and the pixels in one cell. */
export interface Camera extends Point {
  scale: number;
}

/** A rectangle of the plane to fit into a canvas. */
export interface Bounds extends Size {
  left: number;
  top: number;
  greatestScale?: number;
  /** Shown instead, where the whole would be smaller than this. */
  closeUp?: Camera;
}

/** How far a pupil may zoom, against the scale that fits. */
const ZOOMS = { least: 0.2, greatest: 200 };

export function fit(bounds: Bounds, size: Size): Camera {
  const across = size.width / bounds.width;
  const down = size.height / bounds.height;
  if (bounds.closeUp && Math.min(across, down) < bounds.closeUp.scale) {
    return bounds.closeUp;
  }
  return {
    x: bounds.left + bounds.width / 2,
    y: bounds.top + bounds.height / 2,
    scale: Math.min(across, down, bounds.greatestScale ?? Number.POSITIVE_INFINITY),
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
