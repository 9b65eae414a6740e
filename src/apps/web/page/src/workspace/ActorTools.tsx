// The controls for any actor: its remote, its settings, and the measures of a drawing.

import { useRef } from "preact/hooks";
import type { Buttons, Form, View } from "../engine/protocol";
import { Button } from "../parts/Button";
import { ColumnHeadings } from "../parts/ColumnHeadings";
import { ask, useTool } from "../state/classroom";
import { reopenWith } from "../state/opening";
import { isMeasuring, work } from "../state/signals";
import { sentence } from "../wording";
import { NumberInput, Pad } from "./Tools";

const COLUMNS = ["Точек внутри", "На границе", "Площадь", "Периметр"];

/** What a remote can do with the commands that it has been given. */
function RemoteCommands() {
  return (
    <>
      <Button label="Отменить команду" icon="undo" look="bare" onClick={() => useTool("undo")} />
      <Button
        label="Очистить пульт"
        icon="trash"
        look="bare"
        onClick={() => useTool("clearCommands")}
      />
      <Button label="Записать в программу" onClick={() => useTool("writeCommands")} />
    </>
  );
}

export function Remote({ buttons: { pad, lines } }: { buttons: Buttons }) {
  const input = useRef<HTMLInputElement>(null);
  const submit = (event: Event) => {
    event.preventDefault();
    useTool({ say: input.current?.value ?? "" });
    input.current?.select();
  };
  const chips = lines.map((line) => (
    <Button key={line} label={line} look="chip" onClick={() => useTool({ say: line })} />
  ));
  if (pad) {
    return (
      <div class="tools row wrap spaced">
        <Pad middle={pad} onPress={(arrow) => useTool({ press: arrow ? { arrow } : "space" })} />
        <div class="chips grow">
          <RemoteCommands />
          {chips}
        </div>
      </div>
    );
  }
  return (
    <div class="tools">
      <div class="chips">{chips}</div>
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

/** How an actor starts. */
export function Settings({ form: { extension, settings } }: { form: Form }) {
  const change = async (setting: number, typed: string) => {
    const text = await ask("adjust", { extension, setting, typed });
    if (text) {
      await reopenWith({ setups: { ...work.value?.setups, [extension]: text } });
    }
  };
  return (
    <div class="tools row wrap spaced">
      {settings.map(({ label, numbers, isList, least, most }, index) =>
        isList ? (
          <label key={label} class="row">
            {label}
            <input
              value={numbers.join(" ")}
              onChange={({ currentTarget }) => change(index, currentTarget.value)}
            />
          </label>
        ) : (
          <NumberInput
            key={label}
            label={label}
            value={numbers[0] ?? least}
            least={least}
            most={most}
            onChange={(number) => change(index, String(number))}
          />
        ),
      )}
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
            <ColumnHeadings titles={COLUMNS} />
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
