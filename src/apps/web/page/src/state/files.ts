// Files that the pupil opens and saves.

import { fromBase64 } from "../bytes";
import type { Format } from "../engine/protocol";
import * as archive from "../storage/archive";
import { contentOf } from "../storage/content";
import { writtenBy } from "../storage/works";
import { ask } from "./classroom";
import { download, pickFiles, stem } from "./download";
import { openFiles } from "./incoming";
import { owner } from "./opening";
import * as state from "./signals";

export function chooseFiles(): void {
  pickFiles(openFiles);
}

export async function save(format: Format): Promise<void> {
  const content = await ask("export", format);
  const work = state.work.value;
  if (content !== undefined && work) {
    const extension = state.isMaze.value && format !== "kum" ? "txt" : format;
    download(`${stem(work.name) || "программа"}.${extension}`, fromBase64(content));
  }
}

export function saveSetup(kind: string): void {
  const work = state.work.value;
  download(`${stem(work?.name ?? "")}.${kind}`, work?.setups[kind] ?? "");
}

export function saveAll(): void {
  const name = owner() ? `${owner()} — работы` : "мои работы";
  download(name + archive.EXTENSION, archive.write(owner()));
}

export async function share(): Promise<void> {
  const fragment = state.work.value && (await ask("workLink", contentOf(state.work.value)));
  if (fragment) {
    const address = location.href.split("#")[0] + fragment;
    state.dialog.value = { kind: "link", address, text: "В ссылке записаны программа и поле." };
  }
}

export function showHistory(): void {
  state.dialog.value = { kind: "history" };
}

export function writtenFiles(): [name: string, content: string][] {
  return Object.entries(state.work.value ? writtenBy(state.work.value) : {});
}

export function showWritten(): void {
  state.dialog.value = { kind: "written" };
}
