// The pixels of a raster, on a canvas of their own.

import type { Band, Point } from "../engine/protocol";
import type { Raster } from "./bands";

function lengthOf(run: number): number {
  return (run & 0xff) + 1;
}

function unpack({ runs }: Band, width: number): ImageData {
  const length = runs.reduce((sum, run) => sum + lengthOf(run), 0);
  const image = new ImageData(width, length / width);
  const bytes = new DataView(image.data.buffer);
  let offset = 0;
  for (const run of runs) {
    // A run's last byte becomes its alpha.
    for (const end = offset + 4 * lengthOf(run); offset < end; offset += 4) {
      bytes.setUint32(offset, run | 0xff);
    }
  }
  return image;
}

/** Red, green and blue. The pixel lies on the raster. */
export function colourAt({ bands, width }: Raster, { x, y }: Point): number[] {
  const band = bands.findLast(({ top }) => top <= y);
  const offset = 4 * ((y - (band?.top ?? 0)) * width + x);
  return band ? [...unpack(band, width).data.subarray(offset, offset + 3)] : [];
}

export class Pixels {
  private readonly canvas = document.createElement("canvas");
  private drawn: Band[] = [];

  /** Unpacks only the bands that the last raster did not have. */
  of({ width, height, bands }: Raster): HTMLCanvasElement {
    const { canvas } = this;
    if (canvas.width !== width || canvas.height !== height) {
      canvas.width = width;
      canvas.height = height;
      this.drawn = [];
    }
    for (const band of bands.filter((own, index) => own !== this.drawn[index])) {
      canvas.getContext("2d")?.putImageData(unpack(band, width), 0, band.top);
    }
    this.drawn = bands;
    return canvas;
  }
}
