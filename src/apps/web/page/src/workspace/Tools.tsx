// The controls of the field editor and of the one who flees.

import type { Direction, Grid } from "../engine/protocol";
import { type Brush, brush, radiation } from "../field/brushes";
import { Button } from "../parts/Button";
import { run, useTool } from "../state/classroom";

const BRUSHES: [Brush, string][] = [
  ["wall", "Стена"],
  ["paint", "Краска"],
  ["robot", "Робот"],
  ["mark", "Метка"],
  ["finish", "Финиш"],
  ["radiation", "Радиация"],
];

const WAYS: [way: Direction, command: string][] = [
  ["up", "вверх"],
  ["left", "влево"],
  ["right", "вправо"],
  ["down", "вниз"],
];

const LONGEST_SIDE = 1000;
const MOST_RADIATION = 99;

interface NumberProps {
  label: string;
  value: number;
  least?: number;
  most: number;
  onChange(value: number): void;
}

export function NumberInput({ label, value, least = 1, most, onChange }: NumberProps) {
  return (
    <label class="row">
      {label}
      <input
        type="number"
        min={least}
        max={most}
        required
        value={value}
        onChange={({ currentTarget }) =>
          currentTarget.reportValidity() && onChange(currentTarget.valueAsNumber)
        }
      />
    </label>
  );
}

export function FieldTools({ grid }: { grid: Grid }) {
  const resize = (width: number, height: number) => useTool({ change: { size: [width, height] } });
  return (
    <div class="tools">
      <div class="row wrap">
        {BRUSHES.map(([kind, label]) => (
          <Button
            key={kind}
            label={label}
            pressed={brush.value === kind}
            onClick={() => {
              brush.value = kind;
            }}
          />
        ))}
        <Button
          label="Отменить изменение поля"
          icon="undo"
          look="bare"
          shortcut="Ctrl+Z"
          onClick={() => useTool("undo")}
        />
        <Button
          label="Вернуть изменение поля"
          icon="redo"
          look="bare"
          shortcut="Ctrl+Y"
          onClick={() => useTool("redo")}
        />
      </div>
      <div class="row wrap spaced">
        <NumberInput
          label="Ширина"
          value={grid.width}
          most={LONGEST_SIDE}
          onChange={(width) => resize(width, grid.height)}
        />
        <NumberInput
          label="Высота"
          value={grid.height}
          most={LONGEST_SIDE}
          onChange={(height) => resize(grid.width, height)}
        />
        <label class="row">
          <input
            type="checkbox"
            checked={grid.hasBorder}
            onChange={() => useTool({ change: "border" })}
          />
          Ограда
        </label>
        {brush.value === "radiation" && (
          <NumberInput
            label="Уровень"
            value={radiation.value}
            most={MOST_RADIATION}
            onChange={(level) => {
              radiation.value = level;
            }}
          />
        )}
      </div>
      <p class="aside wide-only keyboard-only">
        Щёлкайте или ведите по полю. С клавиатуры: стрелки — клетка, W A S D — стены, пробел —
        краска, R — Робот, M — метка, F — финиш.
      </p>
    </div>
  );
}

interface PadProps {
  middle: string;
  /** `null` is the middle button. */
  onPress(way: Direction | null): void;
}

export function Pad({ middle, onPress }: PadProps) {
  return (
    <div class="pad">
      {WAYS.map(([way, command]) => (
        <Button
          key={way}
          label={command}
          icon={way}
          look={`bare pad-${way}`}
          onClick={() => onPress(way)}
        />
      ))}
      <Button label={middle} look="pad-middle" onClick={() => onPress(null)} />
    </div>
  );
}

export function Flight({ isTurn }: { isTurn: boolean }) {
  return (
    <div class="tools row spaced">
      <Pad middle="стоять" onPress={(way) => isTurn && run({ flee: way })} />
      <p class="aside">
        Вы — красный кружок. Ходите этими кнопками
        <span class="keyboard-only"> или стрелками на клавиатуре</span>.
      </p>
    </div>
  );
}
