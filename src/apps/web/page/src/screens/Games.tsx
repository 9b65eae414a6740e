// The two maze games.

import type { Rules } from "../engine/protocol";
import { Button } from "../parts/Button";
import { Preview } from "../parts/Thumbnail";
import { run } from "../state/classroom";
import { openChase, openMaterial } from "../state/opening";
import { GAMES, isOnlyPlaying } from "../workspace/GameBrief";

const CARDS: { rules: Rules; player: string; template: string; flee: string }[] = [
  {
    rules: "bonus",
    player: "hunt/bonus-chase.alg",
    template: "hunt/bonus-template.alg",
    flee: "Убегать за бонус",
  },
  {
    rules: "detective",
    player: "hunt/detective.alg",
    template: "hunt/detective-template.alg",
    flee: "Убегать за бандита",
  },
];

async function fleeFrom(player: string): Promise<void> {
  isOnlyPlaying.value = true;
  await openChase(player);
  run("play");
}

async function watch(player: string): Promise<void> {
  await openMaterial({ example: player });
  run("play");
}

export function Games() {
  return (
    <main class="page">
      <h1>Лабиринты</h1>
      <p class="lead">Две погони. Догоняет программа, а убегает компьютер или вы.</p>
      <div class="topics">
        {CARDS.map(({ rules, player, template, flee }) => (
          <section key={rules} class="card topic game">
            <Preview material={{ example: player }} />
            <h2>{GAMES[rules].title}</h2>
            <p>{GAMES[rules].goal}</p>
            <div class="row wrap">
              <Button label={flee} look="primary" onClick={() => fleeFrom(player)} />
              <Button label="Смотреть погоню" onClick={() => watch(player)} />
              <Button label="Написать игрока" onClick={() => openMaterial({ example: template })} />
            </div>
          </section>
        ))}
      </div>
    </main>
  );
}
