// The calls in progress, each with its variables.

import { useState } from "preact/hooks";
import type { Frame, Table, TableValue } from "../engine/protocol";
import { DataTable } from "../parts/MessageCard";
import { grouped } from "../wording";

/** Elements that are drawn before the pupil asks for all. */
const AT_FIRST = 400;
/** A row of a table with one dimension. */
const ROW = 10;

function range(low: number, count: number): number[] {
  return Array.from({ length: count }, (_, index) => low + index);
}

/** The indices before the last one, for a row with this number. */
function rowName(bounds: TableValue["bounds"], row: number): string {
  const indices = [];
  let rest = row;
  for (const [low, high] of bounds.slice(0, -1).reverse()) {
    indices.unshift(low + (rest % (high - low + 1)));
    rest = Math.floor(rest / (high - low + 1));
  }
  return indices.join(", ");
}

function layOut(bounds: TableValue["bounds"], elements: string[]): Table[] {
  const [low, high] = bounds.at(-1) ?? [1, 1];
  const width = bounds.length === 1 ? ROW : high - low + 1;
  const rows = range(0, Math.ceil(elements.length / width)).map((row) =>
    elements.slice(row * width, (row + 1) * width),
  );
  if (bounds.length === 1) {
    return rows.map((cells, row) => ({
      caption: "",
      rows: [
        ["", ...range(low + row * ROW, cells.length).map(String)],
        ["", ...cells],
      ],
    }));
  }
  const headings = ["", ...range(low, rows[0]?.length ?? 0).map(String)];
  return [
    {
      caption: "",
      rows: [headings, ...rows.map((cells, row) => [rowName(bounds, row), ...cells])],
    },
  ];
}

function Elements({ table }: { table: TableValue }) {
  const [showsAll, setShowsAll] = useState(false);
  const size = table.bounds.reduce((product, [low, high]) => product * (high - low + 1), 1);
  const shown = showsAll ? table.elements : table.elements.slice(0, AT_FIRST);
  return (
    <div class="elements">
      {layOut(table.bounds, shown).map((part, index) => (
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

export function Variables({ frames }: { frames: Frame[] }) {
  const shown = frames.filter((frame) => frame.algorithm !== null || frame.variables.length > 0);
  return (
    <>
      {shown.map(({ algorithm, variables }, depth) => (
        <div key={shown.length - depth} class="frame">
          <h3>{algorithm === null ? "общие величины" : algorithm || "главный алгоритм"}</h3>
          {variables.map(([name, value]) => (
            <div key={name} class="variable">
              <b>{name}</b>
              {typeof value === "string" ? ` = ${value}` : <Elements table={value} />}
            </div>
          ))}
        </div>
      ))}
    </>
  );
}
