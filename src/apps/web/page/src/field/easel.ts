// Paints a heavy picture out of sight, a few shapes at a time, so that the page keeps answering.

import type { Shape } from "../engine/protocol";
import type { Painter } from "./painter";

const SLICE_MS = 20;

export class Easel {
  private readonly canvas = document.createElement("canvas");
  /** Such a canvas is painted by the processor, so a slice's time can be measured. */
  readonly context = this.canvas.getContext("2d", { willReadFrequently: true });
  private timer = 0;

  isBusy(): boolean {
    return this.timer !== 0;
  }

  stop(): void {
    clearTimeout(this.timer);
    this.timer = 0;
  }

  /** The painter works on this easel's context. `show` gets the whole picture. */
  paint(painter: Painter, shapes: Shape[], show: (picture: HTMLCanvasElement) => void): void {
    const end = performance.now() + SLICE_MS;
    let painted = 0;
    while (painted < shapes.length && performance.now() < end) {
      painter.paint(shapes.slice(painted, painted + 1));
      painted++;
      // A browser puts the real work off until somebody looks at the pixels.
      this.context?.getImageData(0, 0, 1, 1);
    }
    if (painted < shapes.length) {
      this.timer = setTimeout(() => this.paint(painter, shapes.slice(painted), show));
    } else {
      this.timer = 0;
      show(this.canvas);
    }
  }
}
