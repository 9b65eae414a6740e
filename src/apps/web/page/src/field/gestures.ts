// The mouse and fingers on a stage: a drag pans or draws, the wheel and a pinch zoom.
// One finger pans only a picture that has been zoomed, so a stray swipe does not carry it away.

import type { Point } from "../engine/protocol";
import { between } from "./camera";
import type { Stage } from "./stage";

/** Gets each point of the plane that a drag passes. */
export type Stroke = (point: Point) => void;

export interface GestureListener {
  /** Gives nothing where a drag should pan. */
  beginStroke(point: Point): Stroke | undefined;
  tap(point: Point): void;
}

/** A press that has moved no more pixels is a tap. */
const TAP_SLACK = 6;
/** A quick drag is traced in steps of so many pixels, so that it skips no cell. */
const TRACE_STEP = 4;
/** The second finger of a pinch comes within this time, so a finger draws only after it. */
const PINCH_MS = 150;
const WHEEL_ZOOM = 1.15;

function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

function difference(to: Point, from: Point): Point {
  return { x: to.x - from.x, y: to.y - from.y };
}

export function listenToGestures(
  canvas: HTMLCanvasElement,
  stage: Stage,
  listener: GestureListener,
): void {
  const pointers = new Map<number, Point>();
  let stroke: Stroke | undefined;
  /** The points of a stroke that are not drawn yet. */
  let waiting: Point[] = [];
  let travelled = 0;
  let pressedAt = 0;
  const pixelOf = (event: MouseEvent) => ({ x: event.offsetX, y: event.offsetY });
  const isFinger = (event: PointerEvent) => event.pointerType === "touch";
  const mayBePinch = (event: PointerEvent) =>
    isFinger(event) && (travelled <= TAP_SLACK || event.timeStamp - pressedAt < PINCH_MS);
  const draw = () => {
    for (const point of waiting.splice(0)) {
      stroke?.(point);
    }
  };

  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pixelOf(event));
    const isAlone = pointers.size === 1 && event.button === 0;
    travelled = isAlone ? 0 : Number.POSITIVE_INFINITY;
    pressedAt = event.timeStamp;
    const point = stage.pointAt(pixelOf(event));
    stroke = isAlone ? listener.beginStroke(point) : undefined;
    waiting = [point];
    if (!mayBePinch(event)) {
      draw();
    }
  };

  canvas.onpointermove = (event) => {
    const from = pointers.get(event.pointerId);
    if (!from) {
      return;
    }
    const to = pixelOf(event);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    pointers.set(event.pointerId, to);
    travelled += distance(from, to);
    if (other) {
      stage.zoom(distance(to, other) / Math.max(distance(from, other), 1), other);
      stage.pan(difference(between(from, to, 0.5), from));
    } else if (stroke) {
      const steps = Math.ceil(distance(from, to) / TRACE_STEP);
      for (let done = 1; done <= steps; done++) {
        waiting.push(stage.pointAt(between(from, to, done / steps)));
      }
      if (!mayBePinch(event)) {
        draw();
      }
    } else if (travelled > TAP_SLACK && (!isFinger(event) || stage.isMoved())) {
      stage.pan(difference(to, from));
    }
  };

  canvas.onpointerup = (event) => {
    if (!pointers.delete(event.pointerId)) {
      return;
    }
    draw();
    if (!stroke && travelled <= TAP_SLACK) {
      listener.tap(stage.pointAt(pixelOf(event)));
    }
  };
  canvas.onpointercancel = (event) => pointers.delete(event.pointerId);
  canvas.onwheel = (event) => {
    event.preventDefault();
    stage.zoom(event.deltaY < 0 ? WHEEL_ZOOM : 1 / WHEEL_ZOOM, pixelOf(event));
  };
}
