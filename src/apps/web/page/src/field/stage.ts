// A canvas that shows a picture, and glides from each one to the next.

import type { Picture, Point } from "../engine/protocol";
import { between, boundedZoom, type Camera, fit, pan, type Size, toPlane, zoom } from "./camera";
import { Pen } from "./pen";
import { boundsOf, drawPicture, type Figures, glide } from "./pictures";

const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** What moves: the camera, and the figures by their names. */
interface Pose {
  camera: Camera;
  figures: Figures;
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
    this.from = picture.kind === this.picture?.kind ? this.shown : null;
    this.picture = picture;
    this.started = performance.now();
    // A huge drawing is too slow to draw on every frame.
    const isHuge = picture.kind === "canvas" && picture.isSimplified;
    this.duration = calm.matches || isHuge ? 0 : milliseconds;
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
    const fitted = this.picture && fit(boundsOf(this.picture), size);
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

  private pose(picture: Picture, share: number): Pose {
    const fitted = fit(boundsOf(picture), this.size());
    const old = this.from?.camera ?? fitted;
    const scale = old.scale + (fitted.scale - old.scale) * share;
    return {
      camera: this.ownCamera ?? { ...between(old, fitted, share), scale },
      figures: glide(picture, this.from?.figures, share),
    };
  }

  private draw(): void {
    const context = this.canvas.getContext("2d");
    if (!context || !this.picture || this.canvas.clientWidth * this.canvas.clientHeight === 0) {
      return;
    }
    const elapsed = performance.now() - this.started;
    const share = elapsed < this.duration ? elapsed / this.duration : 1;
    const pose = this.pose(this.picture, share);
    drawPicture(
      new Pen(context, pose.camera, this.size()),
      this.picture,
      pose.figures,
      this.cursor,
    );
    this.shown = pose;
    if (share < 1) {
      this.redraw();
    }
  }
}
