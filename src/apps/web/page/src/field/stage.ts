// A canvas that shows a picture, and glides from each one to the next.

import type { Picture, Point } from "../engine/protocol";
import { between, type Camera, fit, pan, type Size, toPlane, zoom } from "./camera";
import { drawGrid } from "./draw-grid";
import { Pen } from "./pen";

/** A figure that has gone farther, in cells, has jumped in time and does not glide. */
const LONGEST_GLIDE = 2.5;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** What moves: the camera, and the figures by their names. */
interface Pose {
  camera: Camera;
  figures: Map<string, Point>;
}

export class Stage {
  picture: Picture | null = null;
  cursor: Point | null = null;
  /** Set once the pupil has moved the camera; until then it fits the picture. */
  private ownCamera: Camera | null = null;
  private from: Pose | null = null;
  private shown: Pose | null = null;
  private started = 0;
  private duration = 0;
  private frame = 0;
  private readonly resizes = new ResizeObserver(() => this.draw());

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.resizes.observe(canvas);
  }

  close(): void {
    this.resizes.disconnect();
    cancelAnimationFrame(this.frame);
  }

  show(picture: Picture, milliseconds: number): void {
    this.picture = picture;
    this.from = this.shown;
    this.started = performance.now();
    this.duration = calm.matches ? 0 : milliseconds;
    this.redraw();
  }

  fit(): void {
    this.ownCamera = null;
    this.redraw();
  }

  pan(pixels: Point): void {
    this.moveCamera((camera) => pan(camera, pixels));
  }

  zoom(factor: number, pixel?: Point): void {
    const size = this.size();
    const middle = { x: size.width / 2, y: size.height / 2 };
    this.moveCamera((camera) => zoom(camera, size, pixel ?? middle, factor));
  }

  pointAt(pixel: Point): Point {
    return this.shown ? toPlane(this.shown.camera, this.size(), pixel) : pixel;
  }

  private moveCamera(move: (camera: Camera) => Camera): void {
    const camera = this.ownCamera ?? this.shown?.camera;
    this.ownCamera = camera ? move(camera) : null;
    this.redraw();
  }

  private size(): Size {
    return { width: this.canvas.clientWidth, height: this.canvas.clientHeight };
  }

  private redraw(): void {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => this.draw());
  }

  private pose(picture: Picture, share: number): Pose {
    const fitted = fit(picture.frame, this.size());
    const old = this.from?.camera ?? fitted;
    const scale = old.scale + (fitted.scale - old.scale) * share;
    const figures = new Map<string, Point>();
    for (const { meaning, cell } of picture.signs.filter((sign) => sign.role === "figure")) {
      const start = this.from?.figures.get(meaning) ?? cell;
      const isNear = Math.hypot(cell.x - start.x, cell.y - start.y) <= LONGEST_GLIDE;
      figures.set(meaning, isNear ? between(start, cell, share) : cell);
    }
    return { camera: this.ownCamera ?? { ...between(old, fitted, share), scale }, figures };
  }

  private draw(): void {
    const context = this.canvas.getContext("2d");
    if (!context || !this.picture || this.canvas.clientWidth === 0) {
      return;
    }
    const elapsed = performance.now() - this.started;
    const share = elapsed < this.duration ? elapsed / this.duration : 1;
    const pose = this.pose(this.picture, share);
    const signs = this.picture.signs.map((sign) => {
      const cell = sign.role === "figure" ? pose.figures.get(sign.meaning) : undefined;
      return { ...sign, cell: cell ?? sign.cell };
    });
    drawGrid(new Pen(context, pose.camera, this.size()), { ...this.picture, signs }, this.cursor);
    this.shown = pose;
    if (share < 1) {
      this.redraw();
    }
  }
}
