// A canvas that shows a picture, and glides from each one to the next.

import type { Picture, Point, Pose } from "../engine/protocol";
import { between, boundedZoom, type Camera, fit, pan, type Size, toPlane, zoom } from "./camera";
import { Easel } from "./easel";
import { distance, Painter, type Poses } from "./painter";
import { Pixels } from "./pixels";

const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** In cells. A figure that has gone further on a field has not walked there. */
const LONGEST_GLIDE = 2.5;

/** All that moves. */
interface Shot {
  camera: Camera;
  poses: Poses;
}

function mix(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

function glide(from: Pose, to: Pose, share: number): Pose {
  // The shorter way round.
  const turn = from.turn + 360 * Math.round((to.turn - from.turn) / 360);
  return {
    at: [mix(from.at[0], to.at[0], share), mix(from.at[1], to.at[1], share)],
    turn: mix(turn, to.turn, share),
    stretch: mix(from.stretch, to.stretch, share),
  };
}

export class Stage {
  picture: Picture | null = null;
  cursor: Point | null = null;
  /** Set once the pupil has moved the camera; until then it fits the picture. */
  private ownCamera: Camera | null = null;
  private from: Shot | null = null;
  private shown: Shot | null = null;
  private started = 0;
  private duration = 0;
  private frame = 0;
  private readonly pixels = new Pixels();
  /** Made for the first heavy picture. Most stages are thumbnails, which never have one. */
  private easel: Easel | null = null;
  /** Something has changed since the easel began its picture. */
  private isStale = false;
  private readonly resizes = new ResizeObserver(() => this.draw());

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.resizes.observe(canvas);
  }

  close(): void {
    this.resizes.disconnect();
    this.easel?.stop();
    cancelAnimationFrame(this.frame);
  }

  show(picture: Picture, milliseconds: number): void {
    this.from = picture.title === this.picture?.title ? this.shown : null;
    this.picture = picture;
    this.started = performance.now();
    this.duration = calm.matches || picture.isHeavy ? 0 : milliseconds;
    this.redraw();
  }

  fit(): void {
    this.setCamera(null);
  }

  /** Whether the pupil has taken the camera, by a zoom or a drag. */
  isMoved(): boolean {
    return this.ownCamera !== null;
  }

  pan(pixels: Point): void {
    this.moveCamera((camera) => pan(camera, pixels));
  }

  zoom(factor: number, pixel?: Point): void {
    const size = this.size();
    const middle = { x: size.width / 2, y: size.height / 2 };
    const fitted = this.picture && fit(this.picture, size);
    this.moveCamera((camera) =>
      zoom(camera, size, pixel ?? middle, boundedZoom(factor, camera, fitted ?? camera)),
    );
  }

  pointAt(pixel: Point): Point {
    return this.shown ? toPlane(this.shown.camera, this.size(), pixel) : pixel;
  }

  private moveCamera(move: (camera: Camera) => Camera): void {
    const camera = this.ownCamera ?? this.shown?.camera;
    this.setCamera(camera ? move(camera) : null);
  }

  private setCamera(camera: Camera | null): void {
    this.ownCamera = camera;
    // The style sheet leaves a swipe to the page until then.
    this.canvas.classList.toggle("is-moved", this.isMoved());
    this.redraw();
  }

  private size(): Size {
    return { width: this.canvas.clientWidth, height: this.canvas.clientHeight };
  }

  private redraw(): void {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => this.draw());
  }

  private shot(picture: Picture, share: number): Shot {
    const poses: Poses = new Map();
    for (const { name, pose } of picture.shapes.filter((shape) => shape.kind === "figure")) {
      const from = this.from?.poses.get(name) ?? pose;
      const hasJumped = picture.grid && distance(from.at, pose.at) > LONGEST_GLIDE;
      poses.set(name, hasJumped ? pose : glide(from, pose, share));
    }
    const fitted = fit(picture, this.size());
    const old = this.from?.camera ?? fitted;
    const scale = mix(old.scale, fitted.scale, share);
    return { camera: this.ownCamera ?? { ...between(old, fitted, share), scale }, poses };
  }

  private draw(): void {
    const { picture } = this;
    if (picture?.isHeavy) {
      this.easel ??= new Easel();
    }
    const easel = picture?.isHeavy ? this.easel : null;
    const context = easel ? easel.context : this.canvas.getContext("2d");
    if (!context || !picture || this.canvas.clientWidth * this.canvas.clientHeight === 0) {
      return;
    }
    // A long run sends pictures faster than they are painted, and some must get to the screen.
    this.isStale = easel?.isBusy() ?? false;
    if (this.isStale) {
      return;
    }
    this.easel?.stop();

    const elapsed = performance.now() - this.started;
    const share = elapsed < this.duration ? elapsed / this.duration : 1;
    this.shown = this.shot(picture, share);
    const { camera, poses } = this.shown;
    const painter = new Painter(context, camera, this.size(), poses, picture.grid, this.pixels);
    if (easel) {
      easel.paint(painter, picture.shapes, (whole) => this.copy(whole));
      return;
    }
    painter.paint(picture.shapes);
    if (this.cursor) {
      painter.cursor(this.cursor);
    }
    if (share < 1) {
      this.redraw();
    }
  }

  private copy(whole: HTMLCanvasElement): void {
    this.canvas.width = whole.width;
    this.canvas.height = whole.height;
    this.canvas.getContext("2d")?.drawImage(whole, 0, 0);
    if (this.isStale) {
      this.redraw();
    }
  }
}
