// Draws on a canvas in the units of the plane, with the colours of the present theme.

import type { Area, Point } from "../engine/protocol";
import { type Camera, type Size, toPlane } from "./camera";

/** A variable in `style/theme.css`, or a program's own ink, of which a theme may have a shade. */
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
  | "text"
  | "good"
  | "water"
  | "transparent"
  | `#${string}`;

export class Pen {
  /** One pixel, in the units of the plane. */
  pixel: number;
  /** The corners of the canvas. */
  readonly sight: Area;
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
    this.sight = { first, last };
    this.visible = { first: cellAt(first), last: cellAt(last) };
    this.style = getComputedStyle(document.documentElement);
  }

  private resolve(colour: Colour): string {
    return this.style.getPropertyValue(`--${colour.replace("#", "ink-")}`) || colour;
  }

  /** Draws in pixels around a point, turned clockwise by so many degrees. */
  inPixels(at: Point, degrees: number, draw: () => void): void {
    const { pixel } = this;
    this.context.save();
    this.context.translate(at.x, at.y);
    this.context.scale(pixel, pixel);
    this.context.rotate((degrees * Math.PI) / 180);
    this.pixel = 1;
    draw();
    this.pixel = pixel;
    this.context.restore();
  }

  fill(colour: Colour, draw: (path: CanvasRenderingContext2D) => void, opacity = 1): void {
    this.context.beginPath();
    draw(this.context);
    this.context.fillStyle = this.resolve(colour);
    this.context.globalAlpha = opacity;
    this.context.fill();
    this.context.globalAlpha = 1;
  }

  stroke(colour: Colour, width: number, draw: (path: CanvasRenderingContext2D) => void): void {
    this.context.beginPath();
    draw(this.context);
    this.context.strokeStyle = this.resolve(colour);
    this.context.lineWidth = Math.max(width, this.pixel);
    this.context.stroke();
  }

  disc(colour: Colour, centre: Point, radius: number): void {
    this.fill(colour, (path) => path.arc(centre.x, centre.y, radius, 0, 2 * Math.PI));
  }

  text(colour: Colour, centre: Point, height: number, text: string, widest?: number): void {
    // Browsers round a font's size, so it is set in pixels.
    const { pixel } = this;
    this.inPixels(centre, 0, () => {
      this.context.font = `600 ${height / pixel}px ${this.style.getPropertyValue("--font")}`;
      this.context.textAlign = "center";
      this.context.textBaseline = "middle";
      this.context.fillStyle = this.resolve(colour);
      this.context.fillText(text, 0, 0, widest && widest / pixel);
    });
  }
}

export function cellAt({ x, y }: Point): Point {
  return { x: Math.floor(x), y: Math.floor(y) };
}

export function line(path: CanvasRenderingContext2D, from: Point, to: Point): void {
  path.moveTo(from.x, from.y);
  path.lineTo(to.x, to.y);
}
