// The form of a task whose answer is typed.

import { useEffect, useRef } from "preact/hooks";
import type { AnswerForm, TraceTable, View } from "../../engine/protocol";
import { Button } from "../../parts/Button";
import { chooseSample, run, verify } from "../../state/classroom";
import { fill, takeOtherNumbers, values } from "../../state/classroom/answer";
import { verdict, view } from "../../state/signals";
import { sentence } from "../../wording";
import { Given, Headings, Notes } from "./Rows";

const LONGEST = 4000;

function blankProps(form: AnswerForm, index: number) {
  return {
    "aria-label": form.blanks[index]?.label,
    "aria-invalid": view.value?.wrongBlank === index,
    value: values.value[index],
    maxLength: LONGEST,
    autocomplete: "off",
    autocapitalize: "off" as const,
    spellcheck: false,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
      fill({ [index]: currentTarget.value }),
  };
}

function Labelled({ form, index }: { form: AnswerForm; index: number }) {
  return (
    <label class="row">
      {form.blanks[index]?.label}:
      <input inputMode="numeric" size={4} {...blankProps(form, index)} />
    </label>
  );
}

function TableBlanks({ form, table }: { form: AnswerForm; table: TraceTable }) {
  const blankAt = (row: number, column: number) =>
    form.blanks.findIndex(({ cell }) => cell?.[0] === row && cell[1] === column);
  return (
    <div class="scrolled">
      <table class="data steps">
        <Headings table={table} />
        <tbody>
          {table.rows.map((row, index) => (
            <tr key={index}>
              <Given row={row} />
              {row.cells.map((given, column) => (
                <td key={column}>
                  {given}
                  {blankAt(index, column) >= 0 && (
                    <input size={4} {...blankProps(form, blankAt(index, column))} />
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <Notes table={table} />
    </div>
  );
}

function showRun(index: number): void {
  chooseSample(index);
  run("play");
}

/** The marks beside the runs earn nothing, and show the check where the slip is. */
function Runs({ form, mayRun }: { form: AnswerForm; mayRun: boolean }) {
  const last = form.blanks.length - 1;
  return (
    <>
      <div class="runs">
        {form.blanks.slice(0, last).map(({ label }, index) => (
          <fieldset
            key={label}
            class={view.value?.wrongBlank === index ? "row is-wrong" : "row"}
            aria-label={label}
          >
            <span class="grow">{label}</span>
            {["да", "нет"].map((word) => (
              <Button
                key={word}
                label={word}
                pressed={values.value[index] === word}
                onClick={() => fill({ [index]: word })}
              />
            ))}
            {mayRun && (
              <Button
                label="Выполнить"
                icon="play"
                look="bare quiet"
                onClick={() => showRun(index)}
              />
            )}
          </fieldset>
        ))}
      </div>
      <Labelled form={form} index={last} />
    </>
  );
}

function Lines({ form }: { form: AnswerForm }) {
  const area = useRef<HTMLTextAreaElement>(null);
  const typed = values.value[0]?.trimEnd() ?? "";
  const add = (text: string) => {
    fill({ 0: (typed + text).trimStart() });
    requestAnimationFrame(() => area.current?.scrollTo(0, area.current.scrollHeight));
  };
  const isDialogue = form.question === "dialogue";
  return (
    <>
      <textarea
        ref={area}
        rows={isDialogue ? 5 : 2}
        placeholder={isDialogue ? "вопрос? ответ\nкоманда" : "Что напечатает программа"}
        {...blankProps(form, 0)}
      />
      {isDialogue && (
        <div class="row wrap">
          {form.phrases.map((phrase) => (
            <Button key={phrase} label={phrase} onClick={() => add(`\n${phrase}`)} />
          ))}
          {["да", "нет"].map((word) => (
            <Button key={word} label={word} onClick={() => add(`? ${word}`)} />
          ))}
        </div>
      )}
    </>
  );
}

function Blanks({ form, mayRun }: { form: AnswerForm; mayRun: boolean }) {
  if (form.table) {
    return <TableBlanks form={form} table={form.table} />;
  }
  if (form.question === "count") {
    return <Runs form={form} mayRun={mayRun} />;
  }
  if (form.question === "stop") {
    return (
      <div class="row wrap">
        <Labelled form={form} index={0} />
        <Labelled form={form} index={1} />
        <span class="aside">или щёлкните по клетке</span>
      </div>
    );
  }
  return <Lines form={form} />;
}

export function Answer({ form, shown }: { form: AnswerForm; shown: View }) {
  const parting = useRef<HTMLParagraphElement>(null);
  // While there is no run, the usual card tells the verdict.
  const told = shown.run ? verdict.value : null;
  useEffect(() => {
    parting.current?.scrollIntoView({ block: "nearest" });
  }, [told]);
  const check = (event: KeyboardEvent) => {
    const isLoneBlank = !form.table && event.target instanceof HTMLInputElement;
    if (event.key === "Enter" && isLoneBlank && !form.keepsKey) {
      verify();
    }
  };
  return (
    <section class="answer" aria-label="Ваш ответ" onKeyDown={check}>
      {told && (
        <p ref={parting} class="parting" role="alert">
          <b>{told.headline}.</b> {sentence(told.reason)}. Этот шаг открыт в таблице.
        </p>
      )}
      {form.input && (
        <p>
          Программа получит ввод: <samp>{form.input}</samp>
        </p>
      )}
      <Blanks form={form} mayRun={shown.mayRun} />
      <div class="row wrap">
        {form.isPractice && <Button label="Другие числа" onClick={takeOtherNumbers} />}
        {form.keepsKey && <span class="aside">Ответ сохраняется сам. Проверит его учитель.</span>}
      </div>
    </section>
  );
}
