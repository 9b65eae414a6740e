// The controls for the actors other than the Robot: their remote, the jugs, and the measures.

import { useRef } from "preact/hooks";
import type { Buttons, Direction, Vessels, View } from "../engine/protocol";
import { Button } from "../parts/Button";
import { ask, useTool } from "../state/classroom";
import { reopenWith } from "../state/opening";
import { isMeasuring, work } from "../state/signals";
import { sentence } from "../wording";
import { NumberInput, RemoteCommands } from "./Tools";

const WAYS: Direction[] = ["left", "up", "down", "right"];
const MOST_LITRES = 1_000_000;
const COLUMNS = ["Точек внутри", "На границе", "Площадь", "Периметр"];

export function Commander({ buttons }: { buttons: Buttons }) {
  const input = useRef<HTMLInputElement>(null);
  const submit = (event: Event) => {
    event.preventDefault();
    useTool({ say: input.current?.value ?? "" });
    input.current?.select();
  };
  const lines = [...WAYS.flatMap((way) => buttons.arrows[way] ?? []), ...buttons.others];
  return (
    <div class="tools">
      <div class="chips">
        {lines.map((line) => (
          <Button key={line} label={line} look="chip" onClick={() => useTool({ say: line })} />
        ))}
      </div>
      <form class="row wrap" onSubmit={submit}>
        <input
          ref={input}
          class="grow"
          required
          aria-label="Своя команда"
          placeholder="своя команда"
          autoCapitalize="off"
        />
        <RemoteCommands />
      </form>
    </div>
  );
}

/** Keeps them as the text of a `.vod` file. */
function changeJugs({ vessels, goal }: Vessels): void {
  const sizes = vessels.map(({ size }) => size);
  const levels = vessels.map(({ size, level }) => Math.min(level, size));
  const vod = [sizes, levels, [goal, goal, goal]].map((line) => `${line.join(" ")}\n`).join("");
  reopenWith({ setups: { ...work.value?.setups, vod } });
}

/** The jugs are as they start. */
export function JugTools({ jugs }: { jugs: Vessels }) {
  const change = (name: string, part: "size" | "level", litres: number) => {
    const vessels = jugs.vessels.map((jug) =>
      jug.name === name ? { ...jug, [part]: litres } : jug,
    );
    changeJugs({ ...jugs, vessels });
  };
  return (
    <div class="tools">
      {jugs.vessels.map(({ name, size, level }) => (
        <div key={name} class="row wrap spaced">
          <NumberInput
            label={`Размер ${name}`}
            value={size}
            least={0}
            most={MOST_LITRES}
            onChange={(litres) => change(name, "size", litres)}
          />
          <NumberInput
            label={`Воды в ${name}`}
            value={level}
            least={0}
            most={size}
            onChange={(litres) => change(name, "level", litres)}
          />
        </div>
      ))}
      <NumberInput
        label="Отмерить"
        value={jugs.goal}
        least={0}
        most={MOST_LITRES}
        onChange={(goal) => changeJugs({ ...jugs, goal })}
      />
    </div>
  );
}

export function MeasureSwitch() {
  const toggle = () => {
    isMeasuring.value = !isMeasuring.value;
    ask("measure", isMeasuring.value);
  };
  return (
    <label class="row switch">
      <input type="checkbox" checked={isMeasuring.value} onChange={toggle} />
      Измерить
    </label>
  );
}

export function Measures({ rows }: { rows: NonNullable<View["measures"]> }) {
  return (
    <section class="tools measures" aria-label="Измерения" tabIndex={0}>
      <table class="data">
        <thead>
          <tr>
            <td />
            {COLUMNS.map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([name = "", ...cells]) => (
            <tr key={name}>
              <th scope="row">{sentence(name)}</th>
              {cells.map((cell, column) => (
                <td key={column} colSpan={COLUMNS.length / cells.length}>
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p class="aside">
        Зелёные точки — внутри, жёлтые — на границе, красные — общие для двух фигур.
      </p>
    </section>
  );
}
