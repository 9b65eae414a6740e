// A tournament of maze players: its settings, its files and its table.

import { useEffect, useRef } from "preact/hooks";
import type { Flight, Ranked, Rules, Standing } from "../engine/protocol";
import { Button } from "../parts/Button";
import { ColumnHeadings } from "../parts/ColumnHeadings";
import { GameShow } from "../parts/GameShow";
import { Modal } from "../parts/Modal";
import { pickFiles, placed } from "../state/download";
import { progress } from "../state/signals";
import * as tournament from "../state/tournament";
import { sentence } from "../wording";

const GAMES: [label: string, rules: Rules, flight: Flight][] = [
  ["Путь к бонусу", "bonus", "still"],
  ["Погоня за бонусом", "bonus", "best"],
  ["Детектив и бандит", "detective", "best"],
];
const MOST_MAZES = 200;
const LAST_SERIES = 999_999_999;

function chooseFiles(isFolder: boolean): void {
  pickFiles((files) => tournament.takeFiles(files.map(placed)), isFolder);
}

interface CountProps {
  label: string;
  value: number;
  most: number;
  onChange(value: number): void;
}

function Count({ label, value, most, onChange }: CountProps) {
  const take = (input: HTMLInputElement) => {
    input.valueAsNumber = Math.min(Math.max(Math.round(input.valueAsNumber) || 1, 1), most);
    onChange(input.valueAsNumber);
  };
  return (
    <label class="row">
      {label}
      <input
        type="number"
        min={1}
        max={most}
        value={value}
        onChange={(event) => take(event.currentTarget)}
      />
    </label>
  );
}

function Settings() {
  const { series, mazes } = tournament.settings.value;
  const game = GAMES.findIndex(
    ([, rules, flight]) => rules === series.rules && flight === series.flight,
  );
  const chooseGame = (index: number) => {
    const [, rules = series.rules, flight = series.flight] = GAMES[index] ?? [];
    tournament.change({ series: { ...series, rules, flight }, mazes });
  };
  return (
    <div class="row wrap tournament-settings">
      <label class="row">
        Игра:
        <select value={game} onChange={(event) => chooseGame(event.currentTarget.selectedIndex)}>
          {GAMES.map(([label], index) => (
            <option key={label} value={index}>
              {label}
            </option>
          ))}
        </select>
      </label>
      <Count
        label="Лабиринтов:"
        value={mazes}
        most={MOST_MAZES}
        onChange={(mazes) => tournament.change({ series, mazes })}
      />
      <Count
        label="Номер серии:"
        value={series.seed}
        most={LAST_SERIES}
        onChange={(seed) => tournament.change({ series: { ...series, seed }, mazes })}
      />
    </div>
  );
}

function Row({ standing }: { standing: Standing }) {
  const { place, name, won, moves, games, remark } = standing;
  const labelOf = (number: number, made: number | null) =>
    `${name}, партия ${number}: ${made === null ? "проигрыш" : `победа, ходов: ${made}`}`;
  return (
    <tr>
      <td>{place ?? "—"}</td>
      <th scope="row">{name}</th>
      <td>{won}</td>
      <td>{moves}</td>
      <td>
        <div class="played-games">
          {games.map((made, index) => (
            <button
              key={index}
              type="button"
              class={made === null ? "lost" : "won"}
              aria-label={labelOf(index + 1, made)}
              title={`Партия ${index + 1}`}
              onClick={() => tournament.watch(name, index + 1)}
            >
              {made ?? "×"}
            </button>
          ))}
        </div>
        {remark && <p class="aside">{sentence(remark)}.</p>}
      </td>
    </tr>
  );
}

function Results({ ranked }: { ranked: Ranked }) {
  const { players, skipped } = ranked.table;
  return (
    <>
      {players.length === 0 && <p>Среди этих файлов нет игроков.</p>}
      {players.length > 0 && (
        <>
          <section class="scrolled" aria-label="Таблица турнира" tabIndex={0}>
            <table class="standings">
              <thead>
                <tr>
                  <ColumnHeadings titles={["Место", "Игрок", "Побед", "Ходов", "Партии"]} />
                </tr>
              </thead>
              <tbody>
                {players.map((standing) => (
                  <Row key={standing.name} standing={standing} />
                ))}
              </tbody>
            </table>
          </section>
          <p class="aside">
            Выше тот, у кого больше побед, а при равенстве — меньше ходов в выигранных партиях.
            Число в клетке — ходы до победы, × — проигрыш. Нажмите на клетку, чтобы посмотреть
            партию.
          </p>
          <Button label="Таблица для Excel" onClick={() => tournament.saveTable(ranked)} />
        </>
      )}
      {skipped.map((file) => (
        <p key={file} class="aside">
          Пропущен {file}
        </p>
      ))}
    </>
  );
}

/** Under a register it has a window with a title, and its players are already there. */
export function Tournament({ isInWindow = false }: { isInWindow?: boolean }) {
  const files = Object.keys(tournament.files.value).length;
  const ranked = tournament.ranked.value;
  const show = tournament.show.value;
  const isPlaying = tournament.isPlaying.value;
  const played = isPlaying ? progress.value : null;
  const section = useRef<HTMLElement>(null);
  // Files may be dropped anywhere, while this card is below the fold.
  useEffect(() => {
    if (files > 0 && !isInWindow) {
      section.current?.scrollIntoView();
    }
  }, [files, ranked]);
  return (
    <>
      <section ref={section} class={isInWindow ? "form" : "card topic form"} aria-label="Турнир">
        {!isInWindow && <h2>Турнир</h2>}
        <p>
          Все игроки пройдут одни и те же лабиринты.
          {!isInWindow && " Перетащите сюда их программы, файлы с ответами или архив .zip."}
        </p>
        <Settings />
        <div class="row wrap">
          <Button label="Выбрать файлы…" onClick={() => chooseFiles(false)} />
          <Button label="Выбрать папку…" onClick={() => chooseFiles(true)} />
        </div>
        {files > 0 && (
          <div class="row wrap">
            <span class="grow" role="status">
              {played ? `Сыграли: ${played.done} из ${played.all}` : `Файлов: ${files}`}
            </span>
            {isPlaying && <Button label="Остановить" onClick={tournament.stop} />}
            {!isPlaying && !ranked && (
              <Button label="Начать турнир" look="primary" onClick={tournament.play} />
            )}
            <Button label="Убрать файлы" onClick={tournament.forgetPlayers} />
          </div>
        )}
        {ranked && <Results ranked={ranked} />}
      </section>
      <Modal
        title={show && `${show.player}, партия ${show.number}`}
        onClose={tournament.endShow}
        isWide
      >
        {show && <GameShow game={show.game} />}
        <Button label="К таблице" icon="left" onClick={tournament.endShow} />
      </Modal>
    </>
  );
}
