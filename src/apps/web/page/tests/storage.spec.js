// The desks, their history and their files, in Node: no browser is started.

import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import * as archive from "../src/storage/archive.ts";
import { unique, withField } from "../src/storage/content.ts";
import * as desks from "../src/storage/desks.ts";
import * as localStore from "../src/storage/local-store.ts";
import * as progress from "../src/storage/progress.ts";
import * as release from "../src/storage/release.ts";
import * as versions from "../src/storage/versions.ts";
import * as works from "../src/storage/works.ts";
import { ROOT } from "./support/paths.js";
import { picker } from "./support/random.js";

/** Local storage, whose items are its own properties. */
class Storage {
  #quota;

  constructor(quota = Infinity) {
    this.#quota = quota;
  }

  getItem(key) {
    return this[key] ?? null;
  }

  setItem(key, text) {
    if (
      this.#quota < Infinity &&
      Object.values({ ...this, [key]: text }).join("").length > this.#quota
    ) {
      throw new Error("full");
    }
    this[key] = text;
  }

  removeItem(key) {
    delete this[key];
  }
}

const BLANK = { name: "работа", text: "", field: null, setups: {}, task: null, game: null };

function sample(name) {
  return readFileSync(`${ROOT}/tests/formats/${name}`, "utf8");
}

function onTask(person, id) {
  const origin = works.originOf({ task: id });
  return works.find(person, origin) ?? works.unstored(person, { ...BLANK, task: { id } }, origin);
}

function texts(work) {
  return versions.all(work).map(({ text }) => text);
}

test.beforeEach(() => {
  globalThis.localStorage = new Storage();
});

test.afterEach(() => {
  for (const person of [desks.NAMELESS, ...desks.people()]) {
    desks.clear(person);
  }
});

test.describe("what the first release stored", () => {
  const RECORDS = JSON.parse(sample("page-storage-1.json"));
  const WORK = RECORDS["alg/work/1-2"];

  test.beforeEach(() => {
    for (const [key, record] of Object.entries(RECORDS)) {
      localStorage.setItem(key, JSON.stringify(record));
    }
  });

  test("goes to the first desk with its dates, and the latest work on a task is current", () => {
    localStore.write("work/5-6", {
      ...WORK,
      id: "5-6",
      origin: null,
      text: "позже",
      changed: 2e12,
    });
    localStore.write("work/7-8", {
      ...WORK,
      id: "7-8",
      origin: null,
      text: "раньше",
      changed: 1e12,
    });
    release.takeOver();
    const [work, ...others] = works.all(desks.NAMELESS);
    expect([work.text, work.changed, others]).toEqual(["позже", 2e12, []]);
    expect(versions.all(work).map(({ changed }) => changed)).toEqual([WORK.changed, 1e12]);
    expect(progress.marks.get(desks.NAMELESS, "task:a21")).toBe(2);
  });

  test("is taken once, and again only where an old handout has changed it", () => {
    release.takeOver();
    works.remove(onTask(desks.NAMELESS, "a21"));
    release.takeOver();
    expect(works.all(desks.NAMELESS)).toEqual([]);
    localStore.write("work/1-2", { ...WORK, text: "ещё", changed: WORK.changed + 1 });
    release.takeOver();
    expect(onTask(desks.NAMELESS, "a21").text).toBe("ещё");
  });

  test("is erased without the teacher's record", () => {
    localStore.write("teacher", { title: "Циклы" });
    release.takeOver();
    release.erase();
    expect(localStore.keys("").sort()).toEqual(["teacher", "theme"]);
  });
});

test("an older archive keeps its dates, and the latest solution stays current", () => {
  const mine = works.change(onTask("Ким", "a21"), { text: "новее" });
  const file = JSON.parse(sample("works-1.algworks"));
  file.works[1].changed = 1e12;
  archive.restore("Ким", archive.parse(JSON.stringify(file)));
  expect(works.find("Ким", "3-4").changed).toBe(file.works[0].changed);
  expect(onTask("Ким", "a21")).toEqual(mine);
  expect(versions.all(mine)).toMatchObject([{ text: file.works[1].text, changed: 1e12 }]);
});

test("an archive of version 2 is written as it was read", () => {
  const text = sample("works-2.algworks");
  const file = archive.parse(text);
  expect(archive.restore(file.person, file)).toBe(0);
  expect(JSON.parse(archive.write(file.person))).toEqual(JSON.parse(text));
});

test("stored records of version 2 make the same desk", () => {
  for (const [key, record] of Object.entries(JSON.parse(sample("page-storage-2.json")))) {
    localStorage.setItem(key, JSON.stringify(record));
  }
  expect(desks.people()).toEqual(["Ким Юлия"]);
  expect(JSON.parse(archive.write("Ким Юлия"))).toEqual(JSON.parse(sample("works-2.algworks")));
});

test("a history is bounded, and keeps the best checked version", () => {
  let work = works.change(onTask("Ким", "a21"), { text: "верно" });
  versions.keep(work, "check", 2);
  for (let attempt = 0; attempt < 50; attempt++) {
    work = works.change(work, { text: `попытка ${attempt}` });
    versions.keep(work, "check", 0);
  }
  expect(versions.all(work)).toHaveLength(versions.MOST_ROUTINE + 1);
  expect([versions.markOf(work), versions.best(versions.all(work)).text]).toEqual([0, "верно"]);
});

test("a full storage gives up old versions before the best one, and that before any work", () => {
  globalThis.localStorage = new Storage(10_000);
  const page = (letter) => letter.repeat(1000);
  let work = works.change(onTask("Ким", "a21"), { text: page("а") });
  versions.keep(work, "check", 2);
  for (const letter of "бвгдежзиклмн") {
    work = works.change(work, { text: page(letter) });
  }
  expect(texts(work)).toEqual(expect.arrayContaining([page("а"), page("м")]));
  expect(texts(work)).not.toContain(page("б"));

  for (const id of "1234567") {
    works.change(onTask("Орлов", id), { text: page(id) });
  }
  expect([localStore.hasUnstored.value, onTask("Ким", "a21").text]).toEqual([false, page("н")]);
  works.change(onTask("Орлов", "8"), { text: page("8").repeat(5) });
  expect([localStore.hasUnstored.value, works.all("Орлов").length]).toEqual([true, 8]);
});

test("a field that is drawn through the shape of another does not take its place", () => {
  let work = onTask("Ким", "a21");
  for (const next of ["стена", null, "стена", "две стены"]) {
    work = works.change(work, withField(work, next));
  }
  expect(work.fields).toEqual(["стена", "две стены"]);
});

/** Two tabs of one browser, at which several people take turns. */
class Walk {
  static PEOPLE = [desks.NAMELESS, "Ким", "Ким Юлия", "8/Б 100%"];
  tabs = [onTask(desks.NAMELESS, "a"), onTask(desks.NAMELESS, "a")];
  /** What must be found again, by the person and the work. Only typing and drawing may undo it. */
  owed = new Map();
  saved = [];
  count = 0;

  constructor(seed) {
    this.pick = picker(seed);
  }

  made(work) {
    return `${work.person}|${++this.count}`;
  }

  owedOf({ person, id }) {
    const key = JSON.stringify([person, id]);
    return this.owed.get(key) ?? this.owed.set(key, new Set()).get(key);
  }

  /** In place of a text or a field that the person sees, and so gives up. */
  overwrite(work, old, next, change) {
    if (!works.isStale(work)) {
      this.owedOf(work).delete(old);
    }
    this.owedOf(work).add(next);
    return works.change(work, change);
  }

  steps = {
    type: (work) => {
      const text = this.made(work);
      return this.overwrite(work, work.text, text, { text });
    },
    draw: (work) => {
      const field = this.made(work);
      return this.overwrite(work, work.field, field, withField(work, field));
    },
    takeSample: (work) => works.change(work, withField(work, null)),
    check: (work) => {
      versions.keep(work, "check", this.pick([0, 1, 2]));
      return work;
    },
    restart: (work) => works.change(work, { text: "" }, "restart"),
    bringBack: (work) => {
      const { text, field, fields } = this.pick([work, ...versions.all(work)]);
      const all = unique([...work.fields, ...fields]);
      return works.change(work, { text, field, fields: all }, "restore");
    },
    openFile: (work) => {
      const text = this.made(work);
      this.owedOf(work).add(text);
      return works.change(work, { text }, "file");
    },
    openTask: (work) => onTask(work.person, this.pick(["a", "b"])),
    openOwn: (work) => this.pick([works.unstored(work.person, BLANK), ...works.all(work.person)]),
    switchPerson: () => onTask(this.pick(Walk.PEOPLE), "a"),
    reload: (work) => works.find(work.person, work.id) ?? work,
    saveArchive: (work) => {
      this.saved.push(archive.parse(archive.write(work.person)));
      return work;
    },
    openArchive: (work) => {
      const file = this.pick(this.saved);
      file && archive.restore(file.person, file);
      return work;
    },
    carryAwayAndBack: (work) => {
      const file = archive.write(work.person);
      desks.clear(work.person);
      archive.restore(work.person, archive.parse(file));
      return work;
    },
  };

  /** Gives what has gone wrong. */
  step() {
    const tab = this.pick([0, 0, 0, 1]);
    const name = this.pick(Object.keys(this.steps));
    this.tabs[tab] = this.steps[name](this.tabs[tab]);
    return Walk.PEOPLE.flatMap((person) => this.faultsOf(person)).map(
      (fault) => `${name}: ${fault}`,
    );
  }

  faultsOf(person) {
    const lost = [...this.owed].flatMap(([key, owed]) => {
      const [owner, id] = JSON.parse(key);
      const work = owner === person && works.find(person, id);
      const kept = work ? [work, ...versions.all(work)] : [];
      const found = kept.flatMap(({ text, fields }) => [text, ...fields]);
      const foreign = found.filter((made) => made !== "" && made.split("|")[0] !== person);
      return owner === person
        ? [...foreign, ...[...owed].filter((made) => !found.includes(made))]
        : [];
    });
    return lost.map((made) => `${made} at the desk of «${person}»`);
  }
}

test("no walk loses a text or a field, or gives one to another person", () => {
  for (let seed = 1; seed <= 20; seed++) {
    globalThis.localStorage = new Storage();
    const walk = new Walk(seed);
    const faults = Array.from({ length: 200 }, () => walk.step()).flat();
    expect(faults.slice(0, 1), `seed ${seed}`).toEqual([]);
    expect(walk.count).toBeGreaterThan(10);
  }
});
