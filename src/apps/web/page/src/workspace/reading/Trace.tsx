// The run's trace table. It follows the steps, and a click on a row goes there.

import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { TraceTable, View } from "../../engine/protocol";
import { Button } from "../../parts/Button";
import { ask, run } from "../../state/classroom";
import { download, stem } from "../../state/download";
import { notify, work } from "../../state/signals";
import { Given, Headings, Notes } from "./Rows";

async function saveSheet(): Promise<void> {
  const page = await ask("traceSheet", null);
  if (page) {
    download(`${stem(work.value?.name ?? "") || "программа"} — трассировка.html`, page);
  } else {
    notify("Сначала поставьте программу на паузу");
  }
}

/** Only one request is on its way at a time, however fast the program plays. */
function useTable({ run: shown, phase }: View): TraceTable | null {
  const [table, setTable] = useState<TraceTable | null>(null);
  const asking = useRef({ isBusy: false, isStale: false });
  const refresh = async () => {
    asking.current.isStale = true;
    while (asking.current.isStale && !asking.current.isBusy) {
      asking.current = { isBusy: true, isStale: false };
      setTable((await ask("traceTable", null)) ?? null);
      asking.current.isBusy = false;
    }
  };
  useEffect(() => void refresh(), [shown?.furthest, phase]);
  return shown && table;
}

function keepInSight(frame: HTMLElement, row: Element): void {
  const outer = frame.getBoundingClientRect();
  const inner = row.getBoundingClientRect();
  // The headings cover one row at the top.
  if (inner.top < outer.top + inner.height || inner.bottom > outer.bottom) {
    frame.scrollTop += (inner.top + inner.bottom - outer.top - outer.bottom) / 2;
  }
}

export function Trace({ shown }: { shown: View }) {
  const frame = useRef<HTMLElement>(null);
  const table = useTable(shown);
  const last = (shown.run?.step ?? 0) - 1;
  // What a step has done is seen at the next one. The button in a row is for the keyboard.
  const rows = useMemo(
    () =>
      table?.rows.map((row, index) => (
        <tr key={index} data-step={row.step} onClick={() => run({ jumpTo: row.step + 1 })}>
          <Given row={row}>
            <button type="button" class="link" aria-label={`К шагу ${row.step}`}>
              {row.step}
            </button>
          </Given>
          {row.cells.map((cell, column) => (
            <td key={column}>{cell}</td>
          ))}
        </tr>
      )),
    [table],
  );
  useLayoutEffect(() => {
    for (const row of frame.current?.querySelectorAll<HTMLElement>("tbody tr") ?? []) {
      const step = Number(row.dataset.step);
      row.classList.toggle("ahead", step > last);
      if (row.toggleAttribute("data-last", step === last) && frame.current) {
        keepInSight(frame.current, row);
      }
    }
  }, [table, last]);

  return (
    <section class="trace" ref={frame} aria-label="Таблица трассировки" tabIndex={0}>
      {table ? (
        <>
          <table class="data steps">
            <Headings table={table} />
            <tbody>{rows}</tbody>
          </table>
          <Notes table={table} />
          <Button label="Листок для печати" icon="save" onClick={saveSheet} />
        </>
      ) : (
        <p class="empty">
          {shown.mayRun
            ? "Нажимайте «Шаг» или «Пуск»: каждый шаг программы станет строкой таблицы."
            : "Таблица откроется, когда ответ будет проверен."}
        </p>
      )}
    </section>
  );
}
