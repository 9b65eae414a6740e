// The lengths of a sketch: labels on the picture, and what can be decided about the chosen one.

import type { Grid, LengthSubject, Point, SketchEdit, SketchLength } from "../engine/protocol";
import { between } from "../field/camera";
import { has, isInside, isSame, step } from "../field/grid";
import { Button } from "../parts/Button";
import { change } from "../state/authoring/draft";
import { WholeNumber } from "./boxes";
import { frameOf } from "./Sheet";

const LETTERS = "abcdefghkmnpqrstuvwxyz";

const SUBJECTS: Record<LengthSubject, string> = {
  wall: "Длина стены",
  gap: "Ширина прохода",
  distance: "Расстояние",
  run: "Длина участка",
  group: "Число повторов",
  steps: "Число ступеней",
  mixture: "Длина участка, где всё идёт вперемешку",
};

export function editSketch(edit: SketchEdit, gesture?: object): void {
  change({ kind: "sketch", edit }, gesture);
}

/** A letter for an unknown length, the same for equal ones, and a number for a known one. */
export function namesOf(lengths: SketchLength[]): string[] {
  const known: (number | string)[] = [];
  return lengths.map(({ varies, shortest, tie }, index) => {
    if (!varies) {
      return String(shortest);
    }
    const key = tie ?? `own ${index}`;
    const place = known.includes(key) ? known.indexOf(key) : known.push(key) - 1;
    return LETTERS.charAt(place % LETTERS.length) + "′".repeat(place / LETTERS.length);
  });
}

function isBand({ from, to }: SketchLength): boolean {
  return from.x !== to.x && from.y !== to.y;
}

function describe({ subject, varies, shortest, holdsRobot }: SketchLength, name: string): string {
  const value = varies ? `${name}: любое число от ${shortest}` : `— ровно ${shortest}`;
  const band = subject === "steps" || subject === "group" ? ", не считая тех, что вне полосы" : "";
  const robot = holdsRobot ? ". Робот стоит в любом месте этого участка" : "";
  return `${SUBJECTS[subject]} ${value}${band}${robot}`;
}

interface Props {
  lengths: SketchLength[];
  chosen: number | null;
}

/** The cells to paint, which a field shows only by dots. */
function marks(grid: Grid): string {
  const cells = Array.from(grid.cells, (_, index) => ({
    x: index % grid.width,
    y: Math.floor(index / grid.width),
  }));
  const marked = cells.filter((cell) => has(grid, cell, "mark"));
  return marked.map(({ x, y }) => `M${x + 0.08} ${y + 0.08}h.84v.84h-.84z`).join("");
}

/** A label keeps out of the brush's way: it stands in a cell beside its wall, or else on the wall. */
function placesOf(lengths: SketchLength[], grid: Grid, isOffLines: boolean): Point[] {
  const taken = [grid.robot];
  return lengths.map((length) => {
    const { from, to, isHorizontal } = length;
    const middle = between(from, to, 0.5);
    if (isBand(length)) {
      return isHorizontal ? { x: middle.x, y: 0 } : { x: 0, y: middle.y };
    }
    const spots = Array.from({ length: to.x - from.x + to.y - from.y }, (_, at) =>
      isHorizontal ? { x: from.x + at, y: from.y } : { x: from.x, y: from.y + at },
    ).flatMap((after) => [
      { after, cell: step(after, isHorizontal ? "up" : "left") },
      { after, cell: after },
    ]);
    const demerit = ({ cell }: { cell: Point }) =>
      Math.hypot(cell.x + 0.5 - middle.x, cell.y + 0.5 - middle.y) +
      (has(grid, cell, "mark") ? 1 : 0) +
      (isInside(grid, cell) && !taken.some((own) => isSame(own, cell)) ? 0 : 100);
    const { after, cell } = spots.reduce((a, b) => (demerit(b) < demerit(a) ? b : a));
    taken.push(cell);
    const onWall = isHorizontal
      ? { x: after.x + 0.5, y: after.y }
      : { x: after.x, y: after.y + 0.5 };
    return isOffLines ? between(onWall, { x: cell.x + 0.5, y: cell.y + 0.5 }, 0.9) : onWall;
  });
}

interface LabelsProps extends Props {
  grid: Grid;
  isOffLines: boolean;
  onChoose(index: number | null): void;
}

export function Labels({ grid, lengths, chosen, isOffLines, onChoose }: LabelsProps) {
  const { left, top, width, height } = frameOf(grid);
  const names = namesOf(lengths);
  const look = (length: SketchLength, index: number) =>
    `${length.varies ? "free" : "fixed"}${index === chosen ? " chosen" : ""}`;
  const places = placesOf(lengths, grid, isOffLines).map(({ x, y }) => ({
    left: `${(100 * (x - left)) / width}%`,
    top: `${(100 * (y - top)) / height}%`,
  }));
  return (
    <>
      <svg viewBox={`${left} ${top} ${width} ${height}`} aria-hidden="true">
        <path class="to-paint" d={marks(grid)} />
        {lengths.map((length, index) => {
          const { from, to } = length;
          const kind = isBand(length) ? "band" : `line ${length.subject}`;
          const path = `M${from.x} ${from.y}H${to.x}V${to.y}${isBand(length) ? `H${from.x}z` : ""}`;
          return <path key={index} class={`${kind} ${look(length, index)}`} d={path} />;
        })}
      </svg>
      {lengths.map((length, index) => (
        <button
          key={index}
          type="button"
          class={`length ${look(length, index)}${length.holdsRobot ? " roaming" : ""}`}
          style={places[index]}
          title={describe(length, names[index] ?? "")}
          aria-label={describe(length, names[index] ?? "")}
          aria-pressed={index === chosen}
          onClick={() => onChoose(index === chosen ? null : index)}
        >
          {names[index]}
        </button>
      ))}
    </>
  );
}

export function Decisions({ lengths, chosen }: Props) {
  const own = chosen === null ? undefined : lengths[chosen];
  if (!own || chosen === null) {
    return (
      <p class="aside decisions">
        {lengths.length > 0
          ? "Буквой отмечена неизвестная длина. Нажмите на неё, чтобы закрепить длину, уравнять с другой или поставить Робота в любое место вдоль стены."
          : "Проведите стены по линиям сетки, как на рисунке в задаче, и отметьте клетки. Робота можно перетащить."}
      </p>
    );
  }
  const names = namesOf(lengths);
  const others = lengths.flatMap((other, index) => {
    const isFirst = other.varies && names.indexOf(names[index] ?? "") === index;
    return isFirst && names[index] !== names[chosen] ? [index] : [];
  });
  const isFree = !own.isFixed && own.tie === null;
  const free = (least: number) => editSketch({ kind: "free", length: chosen, least });
  return (
    <section class="decisions" aria-label="Выбранная длина">
      <p aria-live="polite">{describe(own, names[chosen] ?? "")}</p>
      <div class="chips">
        <Button label="Любая" look="small" pressed={isFree} onClick={() => free(own.floor)} />
        <Button
          label={`Ровно ${own.drawn}`}
          look="small"
          pressed={own.isFixed}
          onClick={() => editSketch({ kind: "fix", length: chosen })}
        />
        {others.map((other) => (
          <Button
            key={other}
            label={`Равна ${names[other]}`}
            look="small"
            onClick={() => editSketch({ kind: "tie", length: chosen, other })}
          />
        ))}
        {isFree && (
          <WholeNumber
            label="от"
            name="Наименьшая длина"
            value={own.shortest}
            onInput={(least) => free(Math.min(Math.max(least, 0), 1000))}
          />
        )}
        {own.holdsRobot !== null && (
          <Button
            label="Робот — в любом месте"
            look="small"
            pressed={own.holdsRobot}
            onClick={() =>
              editSketch({ kind: "holdRobot", length: chosen, holds: !own.holdsRobot })
            }
          />
        )}
      </div>
    </section>
  );
}
