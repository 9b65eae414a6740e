// What a program reads, and the statement's examples.

import { useLayoutEffect, useRef } from "preact/hooks";
import type { InputItem, InputKind, TaskStage } from "../engine/protocol";
import { Button } from "../parts/Button";
import { type } from "../state/authoring/draft";
import { Box, Choice } from "../teacher/Box";
import { SlipOf, useTyped, WholeNumber } from "./boxes";

const KINDS: [InputKind, string][] = [
  ["number", "Число"],
  ["counted", "Количество, затем сами числа"],
  ["untilZero", "Числа, в конце 0"],
  ["line", "Строку"],
];

type Stage = Extract<TaskStage, { kind: "input" }>;
type Pair = [number, number];

function Bounds({ name, pair, onInput }: { name: string; pair: Pair; onInput(pair: Pair): void }) {
  const [least, most] = pair;
  return (
    <div class="row wrap">
      <span class="bounds-name">{name}</span>
      <WholeNumber
        label="от"
        name={`${name} от`}
        value={least}
        onInput={(own) => onInput([own, most])}
      />
      <WholeNumber
        label="до"
        name={`${name} до`}
        value={most}
        onInput={(own) => onInput([least, own])}
      />
    </div>
  );
}

interface ItemProps {
  item: InputItem;
  number: number;
  /** With none, the item is removed. */
  onInput(item: InputItem | null): void;
}

function Item({ item, number, onInput }: ItemProps) {
  const { kind, values, lengths, letters } = item;
  const set = (fields: Partial<InputItem>) => onInput({ ...item, ...fields });
  return (
    <fieldset class="input-item form" aria-label={`Часть ввода ${number}`}>
      <div class="row bottom">
        <Choice
          label={number === 1 ? "Программа читает" : "Затем"}
          value={kind}
          options={KINDS}
          onChange={(own) => set({ kind: own as InputKind })}
        />
        <span class="grow" />
        <Button label="Убрать" icon="trash" look="bare quiet" onClick={() => onInput(null)} />
      </div>
      {kind !== "number" && (
        <Bounds
          name={kind === "line" ? "Длина" : "Количество"}
          pair={lengths}
          onInput={(pair) => set({ lengths: pair })}
        />
      )}
      {kind === "line" ? (
        <Box label="Из каких знаков" value={letters} onInput={(own) => set({ letters: own })} />
      ) : (
        <Bounds
          name={kind === "number" ? "Число" : "Числа"}
          pair={values}
          onInput={(pair) => set({ values: pair })}
        />
      )}
    </fieldset>
  );
}

function Items({ written, usual }: { written: InputItem[]; usual: InputItem }) {
  const [items, setItems] = useTyped(written);
  const take = (typed: InputItem[]) => {
    setItems(typed);
    type("items", { kind: "input", items: typed });
  };
  const replace = (index: number, item: InputItem | null) =>
    take(items.flatMap((old, at) => (at === index ? (item ?? []) : old)));
  return (
    <>
      {items.map((item, index) => (
        <Item key={index} item={item} number={index + 1} onInput={(own) => replace(index, own)} />
      ))}
      <SlipOf box="items" />
      <Button label="Ещё ввод" icon="plus" onClick={() => take([...items, usual])} />
    </>
  );
}

function Examples({ written }: { written: string[] }) {
  const [inputs, setInputs] = useTyped(written);
  const place = useRef<HTMLDivElement>(null);
  // The form rewrites an example that is not the teacher's own.
  useLayoutEffect(() => {
    if (!place.current?.matches(":focus-within")) {
      setInputs(written);
    }
  }, [JSON.stringify(written)]);
  // There is always a blank box for one more.
  const boxes = inputs.at(-1) === "" ? inputs : [...inputs, ""];
  const take = (index: number, text: string) => {
    const typed = boxes.map((old, at) => (at === index ? text : old));
    setInputs(typed);
    type("examples", { kind: "examples", inputs: typed });
  };
  return (
    <>
      <p class="aside">
        Первые три примера ученик увидит в условии. Ответы к ним и ко всем тестам даст ваше решение.
      </p>
      <div class="input-examples" ref={place}>
        {boxes.map((text, index) => (
          <Box
            key={index}
            label={`Пример ввода ${index + 1}`}
            kind="text"
            value={text}
            onInput={(typed) => take(index, typed)}
          />
        ))}
      </div>
      <SlipOf box="examples" />
    </>
  );
}

export function InputForm({ stage: { items, usual, examples } }: { stage: Stage }) {
  return (
    <>
      {items ? (
        <Items written={items} usual={usual} />
      ) : (
        <p class="hint">
          Тесты этой задачи строит своя программа. Она сохранится, а изменить её можно в тексте
          файла.
        </p>
      )}
      <Examples written={examples} />
    </>
  );
}
