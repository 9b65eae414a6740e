// Draws on a canvas in the units of the plane, with the colours of the present theme.

import type { Area, Point } from "../engine/protocol";
import { type Camera, type Size, toPlane } from "./camera";

/** Each is a variable in `style/theme.css`. */
export type Colour =
  | "field"
  | "surface"
  | "grid"
  | "wall"
  | "paint"
  | "accent"
  | "on-accent"
  | "trail"
  | "bad"
  | "asked"
  | "muted"
  | "text";

export class Pen {
  /** One pixel, in the units of the plane. */
  readonly pixel: number;
  /** The cells that are on the canvas, wholly or in part. */
  readonly visible: Area;
  private readonly style: CSSStyleDeclaration;

  constructor(
    private readonly context: CanvasRenderingContext2D,
    camera: Camera,
    size: Size,
  ) {
    const { canvas } = context;
    canvas.width = Math.round(size.width * devicePixelRatio);
    canvas.height = Math.round(size.height * devicePixelRatio);
    const first = toPlane(camera, size, { x: 0, y: 0 });
    const last = toPlane(camera, size, { x: size.width, y: size.height });
    context.scale(camera.scale * devicePixelRatio, camera.scale * devicePixelRatio);
    context.translate(-first.x, -first.y);
    context.lineCap = "round";
    context.lineJoin = "round";
    this.pixel = 1 / camera.scale;
    this.visible = { first: cellAt(first), last: cellAt(last) };
    this.style = getComputedStyle(document.documentElement);
  }

  fill(colour: Colour, draw: (path: CanvasRenderingContext2D) => void, opacity = 1): void {
    this.context.beginPath();
    draw(this.context);
    this.context.fillStyle = this.style.getPropertyValue(`--${colour}`);
    this.context.globalAlpha = opacity;
    this.context.fill();
    this.context.globalAlpha = 1;
  }

  stroke(colour: Colour, width: number, draw: (path: CanvasRenderingContext2D) => void): void {
    this.context.beginPath();
    draw(this.context);
    this.context.strokeStyle = this.style.getPropertyValue(`--${colour}`);
    this.context.lineWidth = Math.max(width, this.pixel);
    this.context.stroke();
  }

  disc(colour: Colour, centre: Point, radius: number): void {
    this.fill(colour, (path) => path.arc(centre.x, centre.y, radius, 0, 2 * Math.PI));
  }

  text(colour: Colour, centre: Point, height: number, text: string): void {
    // Browsers round a font's size, so it is set in pixels.
    this.context.save();
    this.context.translate(centre.x, centre.y);
    this.context.scale(this.pixel, this.pixel);
    this.context.font = `600 ${height / this.pixel}px ${this.style.getPropertyValue("--font")}`;
    this.context.textAlign = "center";
    this.context.textBaseline = "middle";
    this.context.fillStyle = this.style.getPropertyValue(`--${colour}`);
    this.context.fillText(text, 0, 0);
    this.context.restore();
  }
}

export function cellAt({ x, y }: Point): Point {
  return { x: Math.floor(x), y: Math.floor(y) };
}

export function line(path: CanvasRenderingContext2D, from: Point, to: Point): void {
  path.moveTo(from.x, from.y);
  path.lineTo(to.x, to.y);
}
