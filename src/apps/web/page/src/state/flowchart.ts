// Saves the flowchart as a picture.

import { ask } from "./classroom";
import { download } from "./download";
import { notify, work } from "./signals";

/** Sharp enough to print. */
const DENSITY = 2;
/** In pixels. A phone's browser gives no larger canvas. */
const LONGEST_SIDE = 4096;

async function toPng(svg: string): Promise<Blob | null> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const scale = Math.min(DENSITY, LONGEST_SIDE / Math.max(image.width, image.height));
  if (scale < 1) {
    return null;
  }
  const canvas = document.createElement("canvas");
  canvas.width = image.width * scale;
  canvas.height = image.height * scale;
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

export async function saveFlowchart(format: "png" | "svg"): Promise<void> {
  const svg = await ask("flowchart", null);
  if (!svg) {
    notify("Блок-схема рисуется для программы без ошибок, не длиннее нескольких сотен строк");
    return;
  }
  const content = format === "svg" ? svg : await toPng(svg);
  if (!content) {
    notify("Эта блок-схема слишком велика для .png. Сохраните её как .svg");
    return;
  }
  const name = work.value?.name.replace(/\.[a-z]+$/i, "");
  download(`${name || "блок-схема"}.${format}`, content);
}
