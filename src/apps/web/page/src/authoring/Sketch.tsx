// The Robot's fields: the one picture that the teacher draws, and a gallery of what comes of it.

import { useState } from "preact/hooks";
import type { Picture, SketchReading, TaskStage } from "../engine/protocol";
import type { Brush } from "../field/brushes";
import { Button } from "../parts/Button";
import { Modal } from "../parts/Modal";
import { Thumbnail } from "../parts/Thumbnail";
import { Choice } from "../teacher/Box";
import { SlipOf } from "./boxes";
import { Decisions, editSketch, Labels } from "./Lengths";
import { Brushes, Sheet } from "./Sheet";

const BRUSHES: [Brush, string][] = [
  ["outline", "Стена"],
  ["mark", "Надо закрасить"],
  ["robot", "Робот"],
  ["finish", "Финиш"],
  ["paint", "Закрашено"],
];

const READINGS: Record<SketchReading, string> = {
  walls: "длина каждой стены",
  lines: "длины, но не порядок стен",
  repeats: "число одинаковых частей",
  mixed: "число и ширина частей",
  nothing: "ничего: поле одно",
};

type Stage = Extract<TaskStage, { kind: "sketch" }>;

function Orders({ stage: { keepsOrder, drawings, reading } }: { stage: Stage }) {
  if (keepsOrder) {
    return (
      <p class="hint">
        Стен так много, что все порядки их концов не перебрать. Поле растягивается, но концы стен
        идут так, как нарисованы. Скажите об этом в условии или закрепите несколько длин.
      </p>
    );
  }
  return reading === "walls" && drawings > 1 ? (
    <p class="aside">
      Концы стен могут идти в разном порядке. Проверяются все случаи, их {drawings}.
    </p>
  ) : null;
}

export function Sketch({ stage }: { stage: Stage }) {
  const { picture, lengths, reading, readings } = stage;
  const [brush, setBrush] = useState<Brush>("outline");
  const [chosen, setChosen] = useState<number | null>(null);
  const { grid } = picture;
  if (!grid) {
    return null;
  }
  return (
    <>
      <Brushes brushes={BRUSHES} chosen={brush} onChoose={setBrush} />
      <Sheet
        picture={picture}
        grid={grid}
        brush={brush}
        onDraw={(change, gesture) => {
          setChosen(null);
          editSketch({ kind: "draw", changes: [change] }, gesture);
        }}
      >
        <Labels
          isOffLines={brush === "outline"}
          grid={grid}
          lengths={lengths}
          chosen={chosen}
          onChoose={setChosen}
        />
      </Sheet>
      <Decisions lengths={lengths} chosen={chosen} />
      <SlipOf box="stage" />
      <div class="row wrap bottom">
        <Choice
          label="Что меняется от поля к полю"
          value={reading}
          options={readings.map((own) => [own, READINGS[own]])}
          onChange={(own) => {
            setChosen(null);
            editSketch({ kind: "read", reading: own as SketchReading });
          }}
        />
        <span class="grow" />
        <Button label="Больше места" look="small" onClick={() => editSketch({ kind: "enlarge" })} />
        <Button
          label="Стереть рисунок"
          icon="trash"
          look="bare quiet"
          onClick={() => editSketch({ kind: "clear" })}
        />
      </div>
      <Orders stage={stage} />
    </>
  );
}

function Fields({ pictures }: { pictures: Picture[] }) {
  return (
    <div class="field-gallery">
      {pictures.map((picture, index) => (
        <figure key={index} role="img" aria-label={picture.words}>
          <Thumbnail picture={picture} />
          {index === 0 && pictures.length > 1 && (
            <figcaption class="aside">самое маленькое</figcaption>
          )}
        </figure>
      ))}
    </div>
  );
}

export function Gallery({ pictures }: { pictures: Picture[] }) {
  const [isLarge, setLarge] = useState(false);
  const title = "Какие получаются поля";
  return (
    <section class="card topic form" aria-label="Поля задачи">
      <div class="row">
        <h2 class="grow">{title}</h2>
        <Button label="Крупнее" look="small" onClick={() => setLarge(true)} />
      </div>
      <Fields pictures={pictures} />
      <Modal title={isLarge ? title : null} isWide onClose={() => setLarge(false)}>
        <Fields pictures={pictures} />
      </Modal>
    </section>
  );
}
