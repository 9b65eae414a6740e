// The two maze games.

import { Button } from "../parts/Button";
import { Preview } from "../parts/Thumbnail";
import { openChase, openMaterial } from "../state/opening";

const GAMES = [
  {
    title: "Герой и бонус",
    rules:
      "Герой должен встать на клетку с бонусом. Он делает два хода, пока бонус делает один. " +
      "Программа-герой на каждом ходу говорит, в какую соседнюю клетку идти.",
    player: "hunt/bonus-chase.alg",
    template: "hunt/bonus-template.alg",
    flee: "Убегать за бонус",
  },
  {
    title: "Детектив и бандит",
    rules:
      "Детективу достаточно увидеть бандита: оказаться с ним в одном ряду или столбце без стен между ними. " +
      "Ходят по очереди. Программа-детектив читает карту и печатает свои ходы.",
    player: "hunt/detective.alg",
    template: "hunt/detective-template.alg",
    flee: "Убегать за бандита",
  },
];

export function Games() {
  return (
    <main class="page">
      <h1>Лабиринты</h1>
      <p class="lead">Две погони. Догоняет программа, а убегает компьютер или вы.</p>
      <div class="topics">
        {GAMES.map(({ title, rules, player, template, flee }) => (
          <section key={title} class="card topic game">
            <Preview material={{ example: player }} />
            <h2>{title}</h2>
            <p>{rules}</p>
            <div class="row wrap">
              <Button label={flee} look="primary" onClick={() => openChase(player)} />
              <Button label="Смотреть погоню" onClick={() => openMaterial({ example: player })} />
              <Button label="Написать игрока" onClick={() => openMaterial({ example: template })} />
            </div>
          </section>
        ))}
      </div>
    </main>
  );
}
