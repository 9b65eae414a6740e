// The two maze games, and their tournament.

import { Button } from "../parts/Button";
import { Preview } from "../parts/Thumbnail";
import { run } from "../state/classroom";
import { openChase, openMaterial } from "../state/opening";
import { catalog } from "../state/signals";
import { isOnlyPlaying } from "../workspace/GameBrief";
import { Tournament } from "./Tournament";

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
        {catalog.value?.games.map(({ rules, title, goal, flee, rival, template }) => (
          <section key={rules} class="card topic game">
            <Preview material={{ example: rival }} />
            <h2>{title}</h2>
            <p>{goal}</p>
            <div class="row wrap">
              <Button label={flee} look="primary" onClick={() => fleeFrom(rival)} />
              <Button label="Смотреть погоню" onClick={() => watch(rival)} />
              <Button label="Написать игрока" onClick={() => openMaterial({ example: template })} />
            </div>
          </section>
        ))}
      </div>
      <Tournament />
    </main>
  );
}
