// A teacher's homework, its handout, and the register of what the class has returned.

import { computed, signal } from "@preact/signals";
import { fromBase64, toBase64 } from "../bytes";
import type { Base64, Draft, Plan, Returned, Summary } from "../engine/protocol";
import * as localStore from "../storage/local-store";
import { engine } from "./classroom";
import { download, type PlacedFile } from "./download";
import * as state from "./signals";

const MOST_MEGABYTES = 128;
const KEY = "teacher";
const USUAL_POINTS = 2;

/** This page as its file has it: no script has changed it yet. */
const OWN_TEXT = `<!doctype html>\n${document.documentElement.outerHTML}`;

/** A plan with its class list as it is typed. */
export interface Form extends Omit<Plan, "class"> {
  pupils: string;
}

const BLANK: Form = {
  title: "Домашняя работа",
  tasks: [],
  scale: [85, 65, 40],
  variants: 1,
  pupils: "",
};

/** A number field takes any number, and a plan only a whole one. Its limits are the plan's to tell. */
function whole(typed: number): number {
  return Math.min(Math.max(Math.round(typed), 0), 1e9) || 0;
}

export const form = computed((): Form => {
  const stored: Form = { ...BLANK, ...localStore.read(KEY) };
  const [five, four, three] = stored.scale;
  return {
    ...stored,
    tasks: stored.tasks.map(([id, points]) => [id, whole(points)]),
    scale: [whole(five), whole(four), whole(three)],
    variants: whole(stored.variants),
  };
});
/** They are never stored: on a shared computer a pupil could read their solutions. */
export const ownTasks = signal<Record<string, string>>({});
export const returned = signal<Returned[]>([]);
export const register = signal<Summary | null>(null);
export const isBusy = signal(false);

export function change(fields: Partial<Form>): void {
  localStore.write(KEY, { ...form.value, ...fields });
  register.value = null;
}

export function shortId(id: string): string {
  return id.toLowerCase().replace(/^.*[/\\]|\.task$/g, "");
}

export function addTask(id: string): void {
  const { tasks } = form.value;
  if (!tasks.some(([known]) => shortId(known) === shortId(id))) {
    change({ tasks: [...tasks, [id, USUAL_POINTS]] });
  }
}

function withoutVariants(pupils: string): string {
  return pupils.replace(/: \d$/gm, "");
}

export const hasVariantsWritten = computed(() => {
  const { pupils, variants } = form.value;
  return variants > 1 && withoutVariants(pupils) !== pupils;
});

export function forgetVariants(): void {
  change({ pupils: withoutVariants(form.value.pupils) });
}

function draft(): Draft {
  const { title, tasks, scale, variants, pupils } = form.value;
  const plan = { title, tasks, scale, variants, class: [] };
  // The list may still have the variants of an earlier homework.
  const list = variants > 1 ? pupils : withoutVariants(pupils);
  return { plan, class: list, ownTasks: ownTasks.value };
}

async function whileBusy<Result>(work: Promise<Result>): Promise<Result> {
  isBusy.value = true;
  const result = await work;
  isBusy.value = false;
  state.progress.value = null;
  return result;
}

export function save(name: string, content: Base64 | undefined): void {
  if (content !== undefined) {
    download(name, fromBase64(content));
  }
}

/** The class list, with each pupil's variant where there are several. */
function classText({ class: listed, variants }: Plan): string {
  const lines = listed.map(({ name, variant }) => (variants > 1 ? `${name}: ${variant}` : name));
  return lines.join("\n");
}

export async function saveHandout(): Promise<void> {
  const request = { draft: draft(), page: OWN_TEXT };
  const plan = await engine.ask("homeworkPlan", request.draft);
  if (plan === undefined) {
    return;
  }
  // A pupil then keeps their variant, however the list is edited.
  if (plan.variants > 1) {
    change({ pupils: classText(plan) });
  }
  save(`${plan.title} — раздача.zip`, await whileBusy(engine.ask("handout", request)));
}

export async function saveHomework(): Promise<void> {
  const text = await engine.ask("homeworkFile", draft());
  if (text !== undefined) {
    download(`${form.value.title}.homework`, text);
  }
}

export async function saveDialogs(): Promise<void> {
  save("диалоги.zip", await engine.ask("dialogs", null));
}

export async function mark(): Promise<void> {
  const asked = form.value;
  const result = await whileBusy(engine.ask("mark", { draft: draft(), files: returned.value }));
  register.value = JSON.stringify(asked) === JSON.stringify(form.value) ? (result ?? null) : null;
}

export function stopMarking(): void {
  engine.ask("cancelMarking", null);
  state.notify("Проверка работ остановлена");
}

export function forgetReturned(): void {
  returned.value = [];
  register.value = null;
}

async function takeOwn(file: File): Promise<void> {
  const content = toBase64(new Uint8Array(await file.arrayBuffer()));
  const opened = await engine.ask("read", { name: file.name, content });
  if (opened?.kind === "task") {
    ownTasks.value = { ...ownTasks.value, [shortId(file.name)]: opened.content };
    register.value = null;
    addTask(file.name);
  } else if (opened?.kind === "homework") {
    const { title, tasks, scale, variants } = opened.content;
    change({ title, tasks, scale, variants, pupils: classText(opened.content) });
  } else if (opened?.kind === "refused") {
    state.dialog.value = { kind: "refusal", messages: opened.messages };
  }
}

function encoded({ path, file }: PlacedFile): Promise<Returned> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => {
      const content =
        typeof reader.result === "string" ? (reader.result.split(",")[1] ?? "") : null;
      resolve({ name: path, content });
    };
    reader.readAsDataURL(file);
  });
}

/** A homework and its tasks go into the form, and all else is the class's work. */
export async function takeFiles(files: PlacedFile[]): Promise<void> {
  const held = returned.value.reduce((sum, { content }) => sum + (content?.length ?? 0) * 0.75, 0);
  if (files.reduce((sum, { file }) => sum + file.size, held) > MOST_MEGABYTES * 1024 * 1024) {
    const text = `Вместе они больше ${MOST_MEGABYTES} МБ. Уберите лишнее или проверьте работы по частям.`;
    state.dialog.value = { kind: "text", title: "Файлы не открыты", text };
    return;
  }
  // What is inside a folder came from the pupils, whatever its name.
  const ofKind = (ending: string) =>
    files.filter(({ path }) => path.toLowerCase().endsWith(ending) && !path.includes("/"));
  const own = [...ofKind(".homework"), ...ofKind(".task")];
  for (const { file } of own) {
    await takeOwn(file);
  }
  const fresh = await Promise.all(files.filter((file) => !own.includes(file)).map(encoded));
  returned.value = [...returned.value, ...fresh];
  if (returned.value.length > 0 && form.value.tasks.length > 0) {
    await mark();
  }
}
