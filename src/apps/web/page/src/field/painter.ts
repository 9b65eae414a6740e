// Paints a picture's shapes on a canvas, in the colours of the present theme.

import type { Figure, Grid, Point, Pose, Rectangle, Role, Shape, Style } from "../engine/protocol";
import { type Camera, RULERS, type Size, THUMBNAIL, toPlane } from "./camera";
import { hasBit } from "./grid";
import type { Pixels } from "./pixels";

/** Where each figure is at this moment, by its name. */
export type Poses = Map<string, Pose>;

type Place = Pose["at"];
type ShapeOf<Kind> = Extract<Shape, { kind: Kind }>;

/** In pixels: the least gap between two lines of the axes' lattice, and between two numbers. */
const LATTICE_GAP = 14;
const NUMBER_GAP = 44;

/** A glide paints the same shapes many times. */
const parsed = new WeakMap<Shape, Path2D>();

export class Painter {
  /** One pixel, in the present units. */
  private pixel: number;
  private readonly sight: Rectangle;
  private readonly isThumbnail: boolean;
  private readonly theme = getComputedStyle(document.documentElement);
  private readonly font = this.theme.getPropertyValue("--font");
  private readonly colours = new Map<Role, string>();

  constructor(
    private readonly context: CanvasRenderingContext2D,
    camera: Camera,
    size: Size,
    private readonly poses: Poses,
    private readonly grid: Grid | null,
    private readonly pixels: Pixels,
  ) {
    const { x: left, y: top } = toPlane(camera, size, { x: 0, y: 0 });
    this.pixel = 1 / camera.scale;
    this.sight = { left, top, width: size.width * this.pixel, height: size.height * this.pixel };
    this.isThumbnail = size.height <= THUMBNAIL;
    context.canvas.width = Math.round(size.width * devicePixelRatio);
    context.canvas.height = Math.round(size.height * devicePixelRatio);
    context.scale(camera.scale * devicePixelRatio, camera.scale * devicePixelRatio);
    context.translate(-left, -top);
    context.lineCap = "round";
    context.lineJoin = "round";
    context.textAlign = "center";
    context.textBaseline = "middle";
  }

  paint(shapes: Shape[]): void {
    for (const shape of shapes) {
      this.shape(shape);
    }
  }

  /** Marks the cell that the field's editor is at. */
  cursor({ x, y }: Point): void {
    const path = new Path2D();
    path.roundRect(x + 0.1, y + 0.1, 0.8, 0.8, 0.1);
    this.path(path, { role: "asked", line: [0.05, 1, 255], opacity: 1 });
  }

  private shape(shape: Shape): void {
    switch (shape.kind) {
      case "path": {
        const path = parsed.get(shape) ?? new Path2D(shape.path);
        parsed.set(shape, path);
        this.path(path, shape.style);
        break;
      }
      case "tiles":
        this.tiles(shape);
        break;
      case "trace":
        this.trace(shape);
        break;
      case "text":
        this.text(shape.role, shape.at, shape.height, shape.text, shape.widest);
        break;
      case "lattice":
        this.lattice(shape.within ? overlap(shape.within, this.sight) : this.sight, 1);
        break;
      case "axes":
        this.axes(shape.leastStep);
        break;
      case "raster":
        this.raster(shape);
        break;
      case "rulers":
        this.rulers();
        break;
      case "detail":
        this.paint(shape.leastScale * this.pixel <= 1 ? shape.shapes : []);
        break;
      case "figure":
        this.figure(shape);
        break;
      default:
        shape satisfies never;
    }
  }

  /** A theme may have its own shade of a program's ink. */
  private colour(role: Role): string {
    const colour =
      this.colours.get(role) ??
      (this.theme.getPropertyValue(`--${role.replace("#", "ink-")}`) || role);
    this.colours.set(role, colour);
    return colour;
  }

  private path(path: Path2D, { role, line, opacity }: Style): void {
    const { context, pixel } = this;
    context.globalAlpha = opacity;
    if (line) {
      const [units, least, most] = line;
      context.lineWidth = Math.min(Math.max(units, least * pixel), most * pixel);
      context.strokeStyle = this.colour(role);
      context.stroke(path);
    } else {
      context.fillStyle = this.colour(role);
      context.fill(path);
    }
    context.globalAlpha = 1;
  }

  private text(role: Role, [x, y]: Place, height: number, text: string, widest?: number | null) {
    const { context, pixel } = this;
    // Browsers round a font's size, so it is set in pixels.
    context.save();
    context.transform(pixel, 0, 0, pixel, x, y);
    context.font = `600 ${height / pixel}px ${this.font}`;
    context.fillStyle = this.colour(role);
    context.fillText(text, 0, 0, widest ? widest / pixel : undefined);
    context.restore();
  }

  /** Only those in sight, since a field may have a million cells. */
  private tiles({ bit, path, style }: ShapeOf<"tiles">): void {
    const { grid } = this;
    if (!grid) {
      return;
    }
    const { left, top, width, height } = overlap({ ...grid, left: 0, top: 0 }, this.sight);
    let tiles = "";
    for (let y = Math.floor(top); y < top + height; y++) {
      for (let x = Math.floor(left); x < left + width; x++) {
        tiles += hasBit(grid, { x, y }, bit) ? `M${x} ${y}${path}` : "";
      }
    }
    this.path(new Path2D(tiles), style);
  }

  private raster(raster: ShapeOf<"raster">): void {
    // Crisp pixels that are made smaller would lose thin lines.
    this.context.imageSmoothingEnabled = this.pixel > devicePixelRatio;
    this.context.imageSmoothingQuality = "high";
    this.context.drawImage(this.pixels.of(raster), ...raster.at);
  }

  /** They stay at the edges of the canvas. A mark is at the middle of its pixel. */
  private rulers(): void {
    if (this.isThumbnail) {
      return;
    }
    const { pixel, context } = this;
    const { left, top, width, height } = this.sight;
    const inner = { left: left + RULERS.width * pixel, top: top + RULERS.height * pixel };
    context.fillStyle = this.colour("surface");
    context.fillRect(left, top, width, inner.top - top);
    context.fillRect(left, top, inner.left - left, height);

    const step = roundStep(Math.max(NUMBER_GAP * pixel, 1));
    const middles = (every: number, from: number, to: number) =>
      multiples(every, Math.max(from - 0.5, 0), to).map((at) => at + 0.5);
    for (const [every, length] of [
      [step, 5 * pixel],
      [Math.ceil(step / 5), 2 * pixel],
    ] as const) {
      const upper = { left, top: inner.top - length, width, height: length };
      const side = { left: inner.left - length, top, width: length, height };
      this.lines("muted", upper, middles(every, inner.left, left + width), []);
      this.lines("muted", side, [], middles(every, inner.top, top + height));
    }
    for (const x of middles(step, inner.left, left + width)) {
      this.text("muted", [x, top + 7 * pixel], 10 * pixel, String(x - 0.5));
    }
    for (const y of middles(step, inner.top, top + height)) {
      this.text("muted", [left + 13 * pixel, y], 10 * pixel, String(y - 0.5), 25 * pixel);
    }
  }

  private trace({ ends: [from, to], style }: ShapeOf<"trace">): void {
    const isOnTheWay = ({ at }: Pose) =>
      distance(from, at) + distance(at, to) < distance(from, to) * 1.001;
    const end = [...this.poses.values()].find(isOnTheWay)?.at ?? to;
    this.path(new Path2D(`M${from}L${end}`), style);
  }

  private figure({ name, pose, isInPixels, shapes }: Figure): void {
    const { context, pixel } = this;
    const { at, turn, stretch } = this.poses.get(name) ?? pose;
    const unit = isInPixels ? pixel : 1;
    context.save();
    context.translate(...at);
    context.rotate((turn * Math.PI) / 180);
    context.scale(unit, unit * stretch);
    this.pixel /= unit;
    this.paint(isInPixels && this.isThumbnail ? [] : shapes);
    this.pixel = pixel;
    context.restore();
  }

  private lines(
    role: Role,
    { left, top, width, height }: Rectangle,
    xs: number[],
    ys: number[],
  ): void {
    const uprights = xs.map((x) => `M${x} ${top}v${height}`);
    const levels = ys.map((y) => `M${left} ${y}h${width}`);
    const path = new Path2D([...uprights, ...levels].join(""));
    this.path(path, { role, line: [0, 1, 1], opacity: 1 });
  }

  private lattice(frame: Rectangle, step: number): void {
    const { left, top, width, height } = frame;
    if (width > 0 && height > 0) {
      const xs = multiples(step, left, left + width);
      this.lines("grid", frame, xs, multiples(step, top, top + height));
    }
  }

  private axes(leastStep: number): void {
    const { sight, pixel } = this;
    const step = roundStep(Math.max(LATTICE_GAP * pixel, leastStep));
    this.lattice(sight, step);
    this.lines("muted", sight, [0], [0]);
    if (this.isThumbnail) {
      return;
    }

    const numberStep = roundStep(Math.max(NUMBER_GAP * pixel, step));
    const bottom = sight.top + sight.height;
    const write = (at: Place, value: number) =>
      this.text("muted", at, 11 * pixel, String(Number(value.toPrecision(9))));
    for (const x of multiples(
      numberStep,
      sight.left + NUMBER_GAP * pixel,
      sight.left + sight.width,
    )) {
      write([x, bottom - 9 * pixel], x);
    }
    for (const y of multiples(numberStep, sight.top, bottom - 18 * pixel)) {
      write([sight.left + 20 * pixel, y], -y);
    }
  }
}

export function distance(from: Place, to: Place): number {
  return Math.hypot(to[0] - from[0], to[1] - from[1]);
}

/** Its width or its height is negative where the frames are apart. */
function overlap(a: Rectangle, b: Rectangle): Rectangle {
  const left = Math.max(a.left, b.left);
  const top = Math.max(a.top, b.top);
  const width = Math.min(a.left + a.width, b.left + b.width) - left;
  const height = Math.min(a.top + a.height, b.top + b.height) - top;
  return { left, top, width, height };
}

/** The least of 1, 2, 5, 10 and so on that is no less than this. */
function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return [1, 2, 5].map((digit) => digit * power).find((step) => step >= least) ?? 10 * power;
}

/** With those that a rounding error has put just outside. */
function multiples(step: number, low: number, high: number): number[] {
  const first = Math.ceil(low / step);
  const count = Math.floor(high / step + 1e-9) - first + 1;
  return Array.from({ length: count }, (_, index) => (first + index) * step);
}
