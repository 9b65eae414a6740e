// A trace table, live or with blanks.

import type { ComponentChildren } from "preact";
import type { TraceRow, TraceTable } from "../../engine/protocol";
import { ColumnHeadings } from "../../parts/ColumnHeadings";

export function Headings({ table }: { table: TraceTable }) {
  return (
    <thead>
      <tr>
        <ColumnHeadings titles={["Шаг", "Стр.", "Команда", ...table.headings]} />
      </tr>
    </thead>
  );
}

/** The cells that every row starts with. */
export function Given({ row, children }: { row: TraceRow; children?: ComponentChildren }) {
  return (
    <>
      <td>{children ?? row.step}</td>
      <td>{row.line}</td>
      <td class="command">{row.command}</td>
    </>
  );
}

export function Notes({ table }: { table: TraceTable }) {
  return (
    <>
      {table.notes.map((note) => (
        <p key={note} class="aside">
          {note}
        </p>
      ))}
    </>
  );
}
