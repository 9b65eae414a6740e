// Jugs, Кузнечик and mazes, set with the mouse.

import { useState } from "preact/hooks";
import type { ActorSetup, Picture, Setting } from "../engine/protocol";
import type { Brush } from "../field/brushes";
import { Button } from "../parts/Button";
import { Thumbnail } from "../parts/Thumbnail";
import { change, shown, write } from "../state/authoring/draft";
import { Box, Choice } from "../teacher/Box";
import { SlipOf, WholeNumber } from "./boxes";
import { Brushes, Sheet } from "./Sheet";

/** The numbers that the mouse can reach. Any other can be typed. */
const REACH = { least: -10, most: 20 };

const GOALS: Record<string, string | undefined> = {
  флажки: "побывать на всех флажках",
  закраска: "закрасить клетки с флажками",
};

const MAZE_BRUSHES: [Brush, string][] = [
  ["paint", "Стена"],
  ["robot", "Кто ловит"],
  ["finish", "Кого ловят"],
];

interface SettingProps {
  setting: Setting;
  onInput(typed: string, gesture?: object): void;
}

function Slider({ setting, onInput }: SettingProps) {
  const { label, numbers, least, most } = setting;
  const value = numbers[0] ?? least;
  const [gesture, setGesture] = useState({});
  return (
    <div class="row actor-setting">
      <WholeNumber label={label} name={label} value={value} onInput={(own) => onInput(`${own}`)} />
      <input
        type="range"
        aria-label={`${label}: ползунок`}
        min={Math.max(least, REACH.least)}
        max={Math.min(most, REACH.most)}
        value={value}
        onInput={({ currentTarget }) => onInput(currentTarget.value, gesture)}
        onChange={() => setGesture({})}
      />
    </div>
  );
}

function List({
  setting: { label, numbers },
  onInput,
  hasCells,
}: SettingProps & { hasCells: boolean }) {
  const [typed, setTyped] = useState<string | null>(null);
  const cells = Array.from({ length: REACH.most - REACH.least + 1 }, (_, at) => REACH.least + at);
  const toggle = (cell: number) =>
    onInput(
      (numbers.includes(cell) ? numbers.filter((own) => own !== cell) : [...numbers, cell]).join(
        " ",
      ),
    );
  const finish = (text: string) => {
    setTyped(null);
    onInput(text);
  };
  return (
    <>
      <Box label={label} value={typed ?? numbers.join(" ")} onInput={setTyped} onChange={finish} />
      {hasCells && (
        <fieldset class="chips" aria-label={`${label}: клетки`}>
          {cells.map((cell) => (
            <Button
              key={cell}
              label={`${cell}`}
              look="chip"
              pressed={numbers.includes(cell)}
              onClick={() => toggle(cell)}
            />
          ))}
        </fieldset>
      )}
    </>
  );
}

function Setup({ setup: { picture, settings }, index }: { setup: ActorSetup; index: number }) {
  const firstList = settings.find(({ isList }) => isList);
  return (
    <div class="form actor-setup">
      <Thumbnail picture={picture} />
      {settings.map((setting, number) => {
        const onInput = (typed: string, gesture?: object) =>
          change({ kind: "adjust", setup: index, setting: number, typed }, gesture);
        const props = { setting, onInput };
        return setting.isList ? (
          <List key={setting.label} {...props} hasCells={setting === firstList} />
        ) : (
          <Slider key={setting.label} {...props} />
        );
      })}
    </div>
  );
}

export function Setups({ setups }: { setups: ActorSetup[] }) {
  const goals = setups[0]?.goals ?? [];
  const goal = shown.value?.texts.checks || goals[0] || "";
  return (
    <>
      {setups.map((setup, index) => (
        <Setup key={index} setup={setup} index={index} />
      ))}
      <SlipOf box="stage" />
      {goals.length > 1 && goals.includes(goal) && (
        <Choice
          label="Что надо сделать"
          value={goal}
          options={goals.map((own) => [own, GOALS[own] ?? own])}
          onChange={(own) => write("checks", own)}
        />
      )}
    </>
  );
}

export function Mazes({ mazes }: { mazes: Picture[] }) {
  const [brush, setBrush] = useState<Brush>("paint");
  return (
    <>
      <p class="aside">
        Судья играет 20 партий: сначала в ваших лабиринтах, потом в своих. Решение можно не писать:
        у игры есть готовое.
      </p>
      {mazes.length > 0 && <Brushes brushes={MAZE_BRUSHES} chosen={brush} onChoose={setBrush} />}
      <SlipOf box="stage" />
      {mazes.map((picture, maze) => (
        <div key={maze}>
          <div class="row">
            <span class="grow">Партия {maze + 1}</span>
            <Button
              label={`Убрать лабиринт ${maze + 1}`}
              icon="trash"
              look="bare quiet"
              onClick={() => change({ kind: "removeMaze", maze })}
            />
          </div>
          {picture.grid && (
            <Sheet
              picture={picture}
              grid={picture.grid}
              brush={brush}
              onDraw={(own, gesture) => change({ kind: "drawMaze", maze, changes: [own] }, gesture)}
            />
          )}
        </div>
      ))}
      <Button label="Свой лабиринт" icon="plus" onClick={() => change({ kind: "addMaze" })} />
    </>
  );
}
