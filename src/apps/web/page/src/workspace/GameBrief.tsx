// Beside a maze game: who flees, another maze, and the rules.

import { computed, signal } from "@preact/signals";
import type { Prey, Work } from "../engine/protocol";
import { Button } from "../parts/Button";
import { engine, run, verify } from "../state/classroom";
import { reopenWith } from "../state/opening";
import { catalog, work } from "../state/signals";

const AXES = "Столбцы x идут слева направо, строки y — сверху вниз. Левая верхняя клетка — (1, 1).";

const PREYS: [Prey, string][] = [
  ["person", "я"],
  ["best", "компьютер, хитро"],
  ["random", "компьютер, наугад"],
  ["still", "никто"],
];

/** A pupil who has come only to flee needs no program on the screen. */
export const isOnlyPlaying = signal(false);
export const isSourceHidden = computed(
  () => isOnlyPlaying.value && work.value?.game?.prey === "person",
);

function showSource(): void {
  isOnlyPlaying.value = false;
}

export function GameBrief({ game }: { game: NonNullable<Work["game"]> }) {
  const about = catalog.value?.games.find(({ rules }) => rules === game.rules);
  const choosePrey = (prey: Prey) => {
    showSource();
    reopenWith({ game: { ...game, prey } });
  };
  const playAnother = async () => {
    const map = await engine.ask("newMap", game.rules);
    await reopenWith({ game: { ...game, map: map ?? game.map } });
    // The space bar is a move now, and must not press the button again.
    (document.activeElement as HTMLElement | null)?.blur();
    run("play");
  };
  const check = async () => {
    // A series is played against the computer's best, or for a bonus that lies still.
    const prey = game.rules === "bonus" && game.prey === "still" ? "still" : "best";
    if (prey !== game.prey) {
      await reopenWith({ game: { ...game, prey } });
    }
    verify();
  };
  return (
    <div class="game-brief">
      <div class="row wrap">
        <label class="row">
          Кто убегает:
          <select
            value={game.prey}
            onChange={(event) => choosePrey(event.currentTarget.value as Prey)}
          >
            {PREYS.map(([prey, label]) => (
              <option key={prey} value={prey}>
                {label}
              </option>
            ))}
          </select>
        </label>
        <Button label="Другой лабиринт" onClick={playAnother} />
        {isSourceHidden.value ? (
          <Button label="Показать программу" onClick={showSource} />
        ) : (
          <Button label="Проверить на 20 лабиринтах" icon="check" onClick={check} />
        )}
      </div>
      <p>{about?.goal} Ход — это шаг в соседнюю клетку или на месте.</p>
      {game.prey === "person" && <p>Продержитесь как можно дольше.</p>}
      {!isSourceHidden.value && (
        <p class="aside">
          {about?.guide} {AXES}
        </p>
      )}
    </div>
  );
}
