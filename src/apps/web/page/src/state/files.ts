// Files that the pupil opens and saves.

import type { Format, Work, WorkFile } from "../engine/protocol";
import * as archive from "../storage/archive";
import * as link from "../storage/link";
import * as works from "../storage/works";
import { ask, engine } from "./classroom";
import { download, pickFiles, placed } from "./download";
import * as homework from "./homework";
import { openWork } from "./opening";
import * as state from "./signals";
import * as teacher from "./teacher";

const MOST_MEGABYTES = 16;

type ReadFile = WorkFile & { name: string };

function refuse(file: File, text: string): undefined {
  state.dialog.value = { kind: "text", title: `Файл «${file.name}» не открыт`, text };
}

function stem(name: string): string {
  return name.replace(/\.[a-z]+$/i, "");
}

function extension(name: string): string {
  return name.slice(stem(name).length + 1).toLowerCase();
}

/** Gives nothing for an archive, whose works are taken in at once, and for a refused file. */
async function read(file: File): Promise<ReadFile | undefined> {
  if (file.size > MOST_MEGABYTES * 1024 * 1024) {
    return refuse(file, `Он больше ${MOST_MEGABYTES} МБ.`);
  }
  const buffer = await file.arrayBuffer().catch(() => undefined);
  if (!buffer) {
    return refuse(file, "Его не удалось прочитать. Если это папка, откройте файлы из неё.");
  }
  const text = new TextDecoder().decode(buffer);
  if (homework.takeBack(text)) {
    return undefined;
  }
  if (archive.read(text)) {
    state.goTo("works");
    return undefined;
  }
  if (file.name.endsWith(archive.EXTENSION) || file.name.endsWith(homework.EXTENSION)) {
    return refuse(file, "Он повреждён или сохранён более новой страницей.");
  }
  const bytes = Array.from(new Uint8Array(buffer));
  const rules = state.work.value?.game?.rules ?? null;
  const opened = await engine.ask("read", { name: file.name, bytes, rules });
  return opened && opened.kind !== "homework" ? { ...opened, name: file.name } : undefined;
}

function combine(work: Work, file: ReadFile): Work {
  switch (file.kind) {
    case "program":
      return { ...work, name: file.name, text: file.content };
    case "field":
      return { ...work, field: file.content, game: null };
    case "setup":
      return { ...work, setups: { ...work.setups, [extension(file.name)]: file.content } };
    case "task":
      return { ...work, task: { text: file.content }, field: null, game: null };
    case "map":
      return { ...work, game: work.game && { ...work.game, map: file.content } };
  }
}

/**
 * Each program becomes a new work, with the field of its own name or else whatever is open.
 * A field, a task or a map alone goes into a copy of the open work.
 */
export async function openFiles(chosen: File[]): Promise<void> {
  if (!homework.homework && chosen.some((file) => extension(file.name) === "homework")) {
    state.goTo("teacher");
    return teacher.takeFiles(chosen.map(placed));
  }
  const files: ReadFile[] = [];
  for (const file of chosen) {
    const found = await read(file);
    files.push(...(found ? [found] : []));
  }
  const present = state.work.value;
  if (!present || files.length === 0) {
    return;
  }

  const programs = files.filter((file) => file.kind === "program");
  const others = files.filter((file) => file.kind !== "program");
  const setting = others.reduce(combine, works.content(present));
  const withOwnFiles = (program: ReadFile) => {
    const own = others.filter((file) => stem(file.name) === stem(program.name));
    return [program, ...own].reduce(combine, setting);
  };
  const [first] = programs.map((program) => works.adopt(withOwnFiles(program)));
  await openWork(first ?? works.adopt(setting));
  if (programs.length > 1) {
    state.notify("Остальные программы — в разделе «Мои работы»");
  }
}

export function chooseFiles(): void {
  pickFiles(openFiles);
}

export async function save(format: Format): Promise<void> {
  const bytes = await ask("export", format);
  const work = state.work.value;
  if (bytes && work) {
    const extension = work.game && format !== "kum" ? "txt" : format;
    download(`${stem(work.name) || "программа"}.${extension}`, new Uint8Array(bytes));
  }
}

export function saveSetup(kind: string): void {
  const work = state.work.value;
  download(`${stem(work?.name ?? "")}.${kind}`, work?.setups[kind] ?? "");
}

export function saveAll(): void {
  download(`мои работы${archive.EXTENSION}`, archive.write());
}

export async function share(): Promise<void> {
  if (state.work.value) {
    state.dialog.value = { kind: "link", address: await link.write(state.work.value) };
  }
}
