// The calls in progress, each with its variables.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { FrameView, Run, Table, TableView } from "../engine/protocol";
import { DataTable } from "../parts/MessageCard";
import { grouped } from "../wording";

/** Elements that are drawn before the pupil asks for all. */
const AT_FIRST = 400;
/** In ems: a character of a monospaced font, and a cell's padding with its border. */
const CHARACTER = 0.62;
const PADDING = 0.7;

function range(low: number, count: number): number[] {
  return Array.from({ length: count }, (_, index) => low + index);
}

function chunks<Item>(items: Item[], size: number): Item[][] {
  const starts = range(0, Math.ceil(items.length / size)).map((chunk) => chunk * size);
  return starts.map((start) => items.slice(start, start + size));
}

function cellWidth(texts: string[]): number {
  return PADDING + CHARACTER * Math.max(0, ...texts.map((text) => text.length));
}

/** The indices before the last one, for a row with this number. */
function rowName(bounds: TableView["bounds"], row: number): string {
  const indices = [];
  let rest = row;
  for (const [low, high] of bounds.slice(0, -1).reverse()) {
    indices.unshift(low + (rest % (high - low + 1)));
    rest = Math.floor(rest / (high - low + 1));
  }
  return indices.join(", ");
}

/** The columns that do not fit so many ems go on in a further band. */
function layOut(bounds: TableView["bounds"], elements: string[], room: number): Table[] {
  const [low, high] = bounds.at(-1) ?? [1, 1];
  const rows = chunks(elements, high - low + 1);
  const names = rows.map((_, row) => rowName(bounds, row));
  const headings = range(low, rows[0]?.length ?? 0).map(String);
  const fitting = Math.floor((room - cellWidth(names)) / cellWidth([...headings, ...elements]));
  const size = Math.max(fitting, 1);
  return chunks(headings, size).map((own, band) => ({
    caption: "",
    rows: [
      ["", ...own],
      ...rows.map((cells, row) => [
        names[row] ?? "",
        ...cells.slice(band * size, (band + 1) * size),
      ]),
    ],
  }));
}

function Elements({ table }: { table: TableView }) {
  const [showsAll, setShowsAll] = useState(false);
  const [room, setRoom] = useState(0);
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = box.current as HTMLElement;
    const measure = () =>
      setRoom(element.clientWidth / Number.parseFloat(getComputedStyle(element).fontSize));
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);

  const size = table.bounds.reduce((product, [low, high]) => product * (high - low + 1), 1);
  const shown = showsAll ? table.elements : table.elements.slice(0, AT_FIRST);
  return (
    <div class="elements" ref={box}>
      {room > 0 &&
        layOut(table.bounds, shown, room).map((part, index) => (
          <DataTable key={index} table={part} />
        ))}
      {shown.length < size && (
        <span class="aside">
          Показано {grouped(shown.length)} из {grouped(size)}.{" "}
        </span>
      )}
      {shown.length < table.elements.length && (
        <button type="button" class="link" onClick={() => setShowsAll(true)}>
          Показать больше
        </button>
      )}
    </div>
  );
}

/** Simple values share lines, which leaves the tables in sight. */
function Values({ frame: { algorithm, variables } }: { frame: FrameView }) {
  return (
    <div class="frame">
      <div class="values">
        <h3>{algorithm === null ? "общие величины" : algorithm || "главный алгоритм"}</h3>
        {variables.map(
          ([name, value]) =>
            typeof value === "string" && (
              <span key={name}>
                <b>{name}</b> = {value}{" "}
              </span>
            ),
        )}
      </div>
      {variables.map(
        ([name, value]) =>
          typeof value !== "string" && (
            <div key={name}>
              <b>{name}</b>
              <Elements table={value} />
            </div>
          ),
      )}
    </div>
  );
}

export function Variables({ run: { frames, hiddenCalls } }: { run: Run }) {
  const calls = frames.filter((frame) => frame.algorithm !== null);
  const globals = frames.find((frame) => frame.algorithm === null && frame.variables.length > 0);
  const depth = calls.length + hiddenCalls;
  return (
    <>
      {hiddenCalls > 0 && (
        <p class="aside">
          Вызовов: {grouped(depth)}. Показаны последние {calls.length}.
        </p>
      )}
      {calls.map((frame, index) => (
        <Values key={depth - index} frame={frame} />
      ))}
      {globals && <Values frame={globals} />}
    </>
  );
}
