// What leaves the journal: handouts, links, tables and feedback.

import { fromBase64 } from "../../bytes";
import type { Argument } from "../../engine/engine";
import type { SavedFile, TermOf } from "../../engine/protocol";
import { download } from "../download";
import { dialog } from "../signals";
import { inTurn, noteChange } from "./journal";
import { ask } from "./worker";

/** This page as its file has it: nothing is drawn in it yet. */
const OWN_TEXT = `<!doctype html>\n${document.documentElement.outerHTML}`;

/** A link to a file would open on this computer alone. */
export const canLink = location.protocol.startsWith("http");

export function saveFile(file: SavedFile | null | undefined): void {
  if (file) {
    download(file.name, fromBase64(file.content));
  }
}

export async function handOut(homework: string): Promise<void> {
  saveFile(await ask("journalHandOut", { homework, page: OWN_TEXT, now: Date.now() }));
  await noteChange();
}

export async function showLink(homework: string): Promise<void> {
  const fragment = await ask("journalLink", { homework, now: Date.now() });
  if (fragment !== undefined) {
    const address = new URL(location.href);
    address.hash = fragment;
    const text = "В ссылке записаны задачи и список класса. Решений и оценок в ней нет.";
    dialog.value = { kind: "link", address: address.href, text };
  }
  await noteChange();
}

export async function saveReport(report: Argument<"journalReport">): Promise<void> {
  saveFile(await inTurn(() => ask("journalReport", report)));
  await noteChange();
}

export async function saveTerm(term: TermOf): Promise<void> {
  saveFile(await inTurn(() => ask("journalTermCsv", term)));
  await noteChange();
}

export async function saveDialogs(): Promise<void> {
  const content = await ask("dialogs", null);
  saveFile(content === undefined ? null : { name: "диалоги.zip", content });
}
