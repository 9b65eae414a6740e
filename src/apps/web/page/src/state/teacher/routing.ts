// Whether opened files are a teacher's or a pupil's. Where they could be either, the page asks.

import { toBase64 } from "../../bytes";
import type { Opened } from "../../engine/protocol";
import { isSameName, NAMELESS, person } from "../../storage/desks";
import { readClaim } from "../../storage/journal";
import * as works from "../../storage/works";
import { choose } from "../asking";
import { isForEditor, openFile } from "../authoring/actions";
import { engine } from "../classroom";
import type { PlacedFile } from "../download";
import { owner } from "../opening";
import { sit } from "../people";
import { screen } from "../signals";
import { overview } from "./journal";
import { place, show } from "./place";
import { reviewed } from "./review";
import { takeFiles } from "./taking";

/** A pupil opens a few programs at once, and a teacher those of a class. */
const MANY_PROGRAMS = 6;
/** Only a journal or an archive is larger. */
const MOST_READ_BYTES = 4 * 1024 * 1024;

async function contentOf({ file }: PlacedFile): Promise<Opened | undefined> {
  const buffer = file.size > MOST_READ_BYTES ? null : await file.arrayBuffer().catch(() => null);
  const content = buffer && toBase64(new Uint8Array(buffer));
  return content ? engine.ask("read", { name: file.name, content }) : undefined;
}

function signerOf(opened: Opened | undefined): string | undefined {
  const isSigned = opened?.kind === "answers" || opened?.kind === "progress";
  return isSigned ? opened.content.pupil : undefined;
}

/** A pupil's copy has no solution, and a task that is on this desk is there already. */
function wouldStoreSolution(opened: Opened | undefined): boolean {
  return (
    opened?.kind === "task" &&
    opened.hasSolution &&
    !works.find(owner(), works.originOfTask({ text: opened.content }))
  );
}

export function hasTeachersFile(files: PlacedFile[]): boolean {
  return files.some(({ path }) => /\.(algjournal|homework)$/i.test(path));
}

export function isAtJournal(): boolean {
  return screen.value === "teacher" || reviewed.value !== null;
}

async function hasJournal(): Promise<boolean> {
  return overview.value?.isEmpty === false || (await readClaim()) !== undefined;
}

/** Gives `undefined` where the question is closed. */
async function isForJournal(files: PlacedFile[]): Promise<boolean | undefined> {
  const isNamed = (pattern: RegExp) => files.some(({ path }) => pattern.test(path));
  if (hasTeachersFile(files)) {
    return true;
  }
  const contents: (Opened | undefined)[] = [];
  for (const file of files) {
    const opened = await contentOf(file);
    contents.push(opened);
    const signers = new Set(contents.flatMap((content) => signerOf(content) ?? []));
    const kind = opened?.kind;
    if (kind === "journal" || kind === "homework" || kind === "progress" || signers.size > 1) {
      return true;
    }
  }
  const signer = contents.map(signerOf).find((name) => name !== undefined);
  const isAnothers = signer !== undefined && !isSameName(signer, owner());
  if (isAnothers && (await hasJournal())) {
    return true;
  }
  const hasSolution = contents.some(wouldStoreSolution);
  const programs = contents.filter((content) => content?.kind === "program").length;
  const isHeap =
    programs >= MANY_PROGRAMS ||
    contents.filter((content) => content?.kind === "workbook").length > 1 ||
    (programs > 0 && isNamed(/\//)) ||
    isNamed(/\.zip$/i) ||
    contents.some((content) => content?.kind === "archive");
  if (!isAnothers && !hasSolution && !isHeap) {
    return false;
  }
  const text = hasSolution
    ? "В файле задачи есть её решение. Если решать её здесь, оно останется в этом браузере."
    : "Работы класса проверяют в журнале учителя.";
  return choose("Куда открыть эти файлы?", text, [
    ["В журнал учителя", true],
    ["В мои работы", false],
  ]);
}

/** False where the files are the pupil's, and are still to be opened. */
export async function offerToJournal(files: PlacedFile[]): Promise<boolean> {
  const [only, ...others] = files;
  if (screen.value === "teacher" && only && others.length === 0 && isForEditor(only.path)) {
    await openFile(only.file);
    return true;
  }
  const isThere = isAtJournal();
  const isTaken = isThere || (await isForJournal(files));
  if (!isTaken) {
    return isTaken === undefined;
  }
  if (person.value === null) {
    await sit(NAMELESS);
  }
  if (screen.value !== "teacher") {
    // A homework that is out of sight must not get programs that name none.
    show(isThere ? place.value : { kind: "classes" });
  }
  await takeFiles(files);
  return true;
}
