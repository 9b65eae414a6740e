// A maze tournament. Its players and its table are never stored, and never become a person's works.

import { effect, signal } from "@preact/signals";
import { fromBase64, toBase64 } from "../bytes";
import type { Base64, PlayersToRank, Ranked, Series, WatchedGame } from "../engine/protocol";
import { person } from "../storage/desks";
import { engine } from "./classroom";
import { download, type PlacedFile } from "./download";
import * as state from "./signals";

const MOST_MEGABYTES = 128;

export interface Settings {
  series: Series;
  mazes: number;
}

export interface Show {
  player: string;
  number: number;
  game: WatchedGame;
}

/** These give the mazes of the first game's task. */
export const settings = signal<Settings>({
  series: { rules: "bonus", flight: "still", seed: 1 },
  mazes: 20,
});
/** By their paths, so that a corrected file takes the place of the old one. */
export const files = signal<PlayersToRank["files"]>({});
export const ranked = signal<Ranked | null>(null);
export const isPlaying = signal(false);
export const show = signal<Show | null>(null);

/** Only the answer to the latest request is wanted. */
let latest = 0;

function dropTable(): void {
  latest += 1;
  if (isPlaying.peek()) {
    engine.ask("cancelMarking", null);
    state.progress.value = null;
  }
  isPlaying.value = false;
  ranked.value = null;
  show.value = null;
}

export async function play(): Promise<void> {
  dropTable();
  const own = latest;
  isPlaying.value = true;
  const result = await engine.ask("rankPlayers", { ...settings.value, files: files.value });
  if (own === latest) {
    isPlaying.value = false;
    state.progress.value = null;
    ranked.value = result ?? null;
  }
}

export function stop(): void {
  dropTable();
  state.notify("Турнир остановлен");
}

export function change(next: Settings): void {
  dropTable();
  settings.value = next;
}

export function forgetPlayers(): void {
  dropTable();
  files.value = {};
}

// The next person at this computer must not find the class's programs.
effect(() => {
  person.value;
  forgetPlayers();
});

async function contentOf(file: File): Promise<Base64 | null> {
  const buffer = await file.arrayBuffer().catch(() => null);
  return buffer && toBase64(new Uint8Array(buffer));
}

export async function takeFiles(taken: PlacedFile[]): Promise<void> {
  const held = Object.values(files.value).reduce((sum, own) => sum + (own?.length ?? 0) * 0.75, 0);
  if (taken.reduce((sum, { file }) => sum + file.size, held) > MOST_MEGABYTES * 1024 * 1024) {
    const text = `Вместе они больше ${MOST_MEGABYTES} МБ. Оставьте только программы игроков.`;
    state.dialog.value = { kind: "text", title: "Файлы не открыты", text };
    return;
  }
  const read = async ({ path, file }: PlacedFile) => [path, await contentOf(file)] as const;
  const fresh = Object.fromEntries(await Promise.all(taken.map(read)));
  files.value = { ...files.value, ...fresh };
  if (taken.length > 0) {
    await play();
  }
}

/** In place of the players that are held. */
export async function hold({ series, mazes, files: players }: PlayersToRank): Promise<void> {
  change({ series, mazes });
  files.value = players;
  await play();
}

export function saveTable({ csv }: Ranked): void {
  download("турнир.csv", fromBase64(csv));
}

export async function watch(player: string, number: number): Promise<void> {
  const table = ranked.value;
  const program = table?.programs[player] ?? "";
  const game = await engine.ask("watchGame", { series: settings.value.series, number, program });
  if (game && table === ranked.value) {
    show.value = { player, number, game };
  }
}

export function endShow(): void {
  show.value = null;
}
