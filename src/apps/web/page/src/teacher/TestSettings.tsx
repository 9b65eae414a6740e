// What makes a homework a test.

import { useState } from "preact/hooks";
import type { Slip, TestForm } from "../engine/protocol";
import { HONESTY } from "../state/handout";
import { change } from "../state/teacher/draft";
import { Box, Choice } from "./Box";

const CHECKS: [TestForm["check"], string][] = [
  ["full", "проверяет полностью"],
  ["examples", "проверяет только на примерах"],
  ["off", "выключена"],
];

const SWITCHES = [
  ["hidesHints", "Скрыть подсказки"],
  ["hidesSections", "Скрыть другие разделы и прежние работы"],
] as const;

export function TestSettings({ test, slips }: { test: TestForm; slips: Slip[] }) {
  const [wasTest] = useState(
    test.check !== "full" || test.hidesHints || test.hidesSections || test.minutes !== "",
  );
  const set = (fields: Partial<TestForm>) => change({ test: { ...test, ...fields } });
  return (
    <details class="form" open={wasTest}>
      <summary>Контрольная в кабинете</summary>
      <Choice
        label="Кнопка «Проверить» у ученика"
        value={test.check}
        options={CHECKS}
        onChange={(check) => set({ check: check as TestForm["check"] })}
      />
      {SWITCHES.map(([name, label]) => (
        <label key={name} class="row">
          <input
            type="checkbox"
            checked={test[name]}
            onChange={(event) => set({ [name]: event.currentTarget.checked })}
          />
          {label}
        </label>
      ))}
      <Box
        label="Таймер, минут (пусто — без таймера)"
        kind="number"
        value={test.minutes}
        onInput={(minutes) => set({ minutes })}
        slips={slips}
      />
      <p class="hint">{HONESTY}</p>
    </details>
  );
}
