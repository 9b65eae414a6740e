// One game of a tournament, played back.

import { useEffect, useRef, useState } from "preact/hooks";
import type { Picture, WatchedGame } from "../engine/protocol";
import { Stage } from "../field/stage";
import { Button } from "./Button";
import { MessageCard } from "./MessageCard";

const MOVE_MS = 200;

function Maze({ picture }: { picture: Picture }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const stage = useRef<Stage | null>(null);
  useEffect(() => {
    stage.current = canvas.current && new Stage(canvas.current);
    return () => stage.current?.close();
  }, []);
  useEffect(() => stage.current?.show(picture, MOVE_MS), [picture]);
  return <canvas ref={canvas} role="img" aria-label={picture.words} />;
}

export function GameShow({ game }: { game: WatchedGame }) {
  const last = game.positions.length - 1;
  const [index, setIndex] = useState(0);
  const [isPaused, setPaused] = useState(false);
  const isMoving = !isPaused && index < last;
  const position = game.positions[index];

  useEffect(() => {
    const timer = isMoving ? setTimeout(() => setIndex(index + 1), MOVE_MS) : 0;
    return () => clearTimeout(timer);
  }, [index, isMoving]);

  const togglePlay = () => {
    setPaused(isMoving);
    setIndex(index === last ? 0 : index);
  };
  const seek = (next: number) => {
    setPaused(true);
    setIndex(next);
  };
  return (
    <div class="game-show">
      {position && <Maze picture={position.picture} />}
      <div class="row">
        <Button
          label={isMoving ? "Пауза" : "Пуск"}
          icon={isMoving ? "pause" : "play"}
          look="primary start"
          onClick={togglePlay}
        />
        <input
          type="range"
          class="grow"
          min={0}
          max={last}
          value={index}
          aria-label="Ход партии"
          aria-valuetext={`Ход ${position?.moves}`}
          onInput={(event) => seek(event.currentTarget.valueAsNumber)}
        />
        <span class="move">Ход {position?.moves}</span>
      </div>
      <p>{game.summary}</p>
      {game.failure && (
        <section class="report" aria-label="Ошибка при выполнении" tabIndex={0}>
          <MessageCard message={game.failure} />
        </section>
      )}
    </div>
  );
}
