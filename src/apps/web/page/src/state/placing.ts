// Which work each opened file goes to. Where its content does not tell, the page asks.

import type { Opened, Rules } from "../engine/protocol";
import { type Content, contentOf, unique } from "../storage/content";
import * as works from "../storage/works";
import { choose } from "./asking";
import { stem } from "./download";
import { homework, signature, versionOf } from "./handout";
import { fresh, openWork, owner, reopenWith, takeIn, workOf, workOn } from "./opening";
import * as state from "./signals";

export type WorkFile = Exclude<
  Opened,
  { kind: "workbook" | "journal" | "archive" | "homework" | "answers" | "progress" | "refused" }
>;
export type NamedFile = WorkFile & { name: string };
type Program = Extract<NamedFile, { kind: "program" }>;
type Setting = Pick<Content, "task" | "game">;

const APART: Setting = { task: null, game: null };

/** The work that the person is looking at. */
function inSight(): works.StoredWork | null {
  return state.screen.value === "workspace" ? state.work.value : null;
}

function isPlain(work: Content | null): work is Content {
  return work !== null && !work.task && !work.game;
}

function templateOf(rules: Rules) {
  return { example: `hunt/${rules}-template.alg` };
}

function combine(work: Content, file: NamedFile): Content {
  switch (file.kind) {
    case "program":
      return { ...work, name: file.name, text: file.content };
    case "field":
      return contentOf({ ...work, field: file.content });
    case "setup":
      return { ...work, setups: { ...work.setups, [file.extension]: file.content } };
    case "task":
      return { ...work, task: { text: file.content }, game: null };
    case "map": {
      const prey = work.game?.prey ?? "best";
      return { ...work, task: null, game: { rules: file.rules, map: file.content, prey } };
    }
  }
}

/** Of each kind, the files of the program's own name, or else those that are no program's. */
function companionsOf(program: Program, programs: Program[], others: NamedFile[]): NamedFile[] {
  const isOwnOf = (file: NamedFile, owner: Program) => stem(file.name) === stem(owner.name);
  const own = others.filter((file) => isOwnOf(file, program));
  const shared = others.filter(
    (file) =>
      !programs.some((owner) => isOwnOf(file, owner)) &&
      !own.some(({ kind }) => kind === file.kind),
  );
  // A work has many fields, but one task or maze, and one setup.
  const slot = ({ kind }: NamedFile) => (kind === "map" ? "task" : kind);
  return [...own, ...shared].filter(
    (file, _, all) => file.kind === "field" || all.find((one) => slot(one) === slot(file)) === file,
  );
}

/** The tasks and games that a program may be meant for. */
function likelySettings(program: Program, isAlone: boolean): [label: string, Setting][] {
  const open = isAlone ? inSight() : null;
  if (homework && signature.value.variant > 0) {
    return homework.tasks
      .map(versionOf)
      .map(({ title, text }, index) => [
        `В задачу ${index + 1}: ${title}`,
        { task: { text }, game: null },
      ]);
  }
  if (open?.task) {
    return [[`В задачу «${state.brief.value?.task?.title}»`, { task: open.task, game: null }]];
  }
  // A detective is any program that reads the map.
  if (open?.game?.rules === "detective" && program.content.includes("ввод")) {
    return [["В игру, как детектива", { task: null, game: open.game }]];
  }
  return [];
}

/** What the program itself says of its task or game. */
async function knownSetting({ heading, plays }: Program): Promise<Setting | undefined> {
  // Where a game is set as a task, the player may be its answer.
  const mayBeAnswer = homework?.hasGame || (inSight()?.task && state.isMaze.value);
  if (plays && !mayBeAnswer) {
    const open = inSight()?.game;
    const game = open?.rules === plays ? open : (await fresh(templateOf(plays)))?.game;
    return { task: null, game: game ?? null };
  }
  if (heading?.homework && heading.homework !== homework?.id) {
    return undefined;
  }
  const tasks = signature.value.variant > 0 ? (homework?.tasks.map(versionOf) ?? []) : [];
  const titled = tasks.filter(({ title }) => title === heading?.title);
  const task = titled.length > 1 ? tasks[(heading?.number ?? 0) - 1] : titled[0];
  return task && titled.includes(task) ? { task: { text: task.text }, game: null } : undefined;
}

/** Gives `undefined` where the person has changed their mind. */
async function placeProgram(
  program: Program,
  companions: NamedFile[],
  isAlone: boolean,
): Promise<works.StoredWork | undefined> {
  const bare = contentOf({ name: "", text: "", field: null, setups: {}, ...APART });
  const brought = [program, ...companions].reduce(combine, bare);
  const known = brought.task || brought.game ? brought : await knownSetting(program);
  if (known) {
    return takeIn({ ...brought, task: known.task, game: known.game });
  }
  // Apart from other tasks, a program with a hidden checker is a task of its own.
  const apart: Setting = program.checker ? { task: { text: program.checker }, game: null } : APART;
  const likely = likelySettings(program, isAlone);
  if (likely.length > 0) {
    const text = "Если в задаче уже есть ваша программа, она останется в истории работы.";
    const options: typeof likely = [...likely, ["Открыть отдельной работой", apart]];
    const chosen = await choose(`Куда открыть «${program.name}»?`, text, options);
    return chosen && takeIn({ ...brought, ...chosen }, true);
  }
  // A program with no field of its own runs on the one that is open.
  const open = inSight();
  const lent = isPlain(open) ? open : bare;
  const setups = { ...lent.setups, ...brought.setups };
  return takeIn({ ...brought, ...apart, field: brought.field ?? lent.field, setups });
}

/** The first field is shown, and the others stand beside it. */
async function placeFields(files: NamedFile[]): Promise<void> {
  const [first] = files;
  if (!first) {
    return;
  }
  const open = inSight();
  const fields = files.map(({ content }) => content);
  if (open && !state.isMaze.value && state.grid.value) {
    return reopenWith({ field: first.content, fields: unique([...open.fields, ...fields]) });
  }
  const blank = await fresh(null);
  if (blank) {
    const work = { ...blank, name: stem(first.name), field: first.content, fields };
    await openWork(works.adopt(owner(), work));
  }
}

/** A file that came without a program. False where nothing can use it. */
async function placeAlone(file: NamedFile): Promise<boolean> {
  const open = inSight();
  if (file.kind === "task") {
    const work = await workOn({ text: file.content });
    // The open program may have been written for this task.
    const text = isPlain(open) && !work?.changed ? open.text : work?.text;
    await (work && openWork(works.change(work, { text })));
    return work !== undefined;
  }
  if (file.kind === "map" && open?.game?.rules !== file.rules) {
    const player = await workOf(templateOf(file.rules));
    await (player && openWork(works.change(player, combine(player, file), "file")));
    return player !== undefined;
  }
  const extensions = state.view.value?.forms.map((form) => form.extension) ?? [];
  if (!open || (file.kind === "setup" && !extensions.includes(file.extension))) {
    return false;
  }
  const { setups, game } = combine(open, file);
  await reopenWith({ setups, game }, "file");
  return true;
}

/** Gives the files that found no place. */
export async function place(files: NamedFile[]): Promise<state.Unopened[]> {
  const programs = files.filter((file) => file.kind === "program");
  const others = files.filter((file) => file.kind !== "program");
  const left = new Set<NamedFile>(others);
  const placed: works.StoredWork[] = [];
  for (const program of programs) {
    const companions = companionsOf(program, programs, others);
    const work = await placeProgram(program, companions, programs.length === 1);
    if (work) {
      placed.push(work);
    }
    for (const file of companions) {
      left.delete(file);
    }
  }
  if (placed[0]) {
    // Two of the programs may have gone to one task.
    await openWork(works.find(owner(), placed[0].id) ?? placed[0]);
  }

  const unopened: state.Unopened[] = [];
  const alone = [...left].filter(({ kind }) => kind !== "field");
  for (const file of alone) {
    if (!(await placeAlone(file))) {
      const reason = "Откройте его вместе с программой для этого исполнителя.";
      unopened.push({ name: file.name, reason });
    }
  }
  await placeFields([...left].filter(({ kind }) => kind === "field"));
  if (placed.length + alone.length - unopened.length > 1) {
    state.notify("Остальные файлы — в разделе «Мои работы» и в истории работы");
  }
  return unopened;
}
