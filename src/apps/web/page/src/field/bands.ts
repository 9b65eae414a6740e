// A view brings only those bands of a sheet that have changed since the view before it.

import type { Band, Picture, Shape } from "../engine/protocol";

export type Raster = Extract<Shape, { kind: "raster" }>;

export function rasterOf(picture: Picture): Raster | undefined {
  return picture.shapes.find((shape) => shape.kind === "raster");
}

export class KnownBands {
  private bands: Band[] = [];

  /** Makes the sheet of a view whole. It must see every view, in order. */
  complete(scenes: Picture[]): void {
    const raster = scenes.map(rasterOf).find(Boolean);
    if (raster) {
      const known = this.bands.filter(({ top }) => top < raster.height);
      const latest = new Map([...known, ...raster.bands].map((band) => [band.top, band]));
      raster.bands = [...latest.values()];
    }
    this.bands = raster?.bands ?? [];
  }
}
