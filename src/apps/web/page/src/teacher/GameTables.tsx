// A tournament among the answers to each maze game of a homework.

import { useEffect, useState } from "preact/hooks";
import type { RegisterView } from "../engine/protocol";
import { Button } from "../parts/Button";
import { Modal } from "../parts/Modal";
import { Tournament } from "../screens/Tournament";
import { ask } from "../state/teacher/worker";
import * as tournament from "../state/tournament";

export function GameTables({ register: { id, games } }: { register: RegisterView }) {
  const [title, setTitle] = useState<string | null>(null);
  // The pupils' programs must not outlive the window, since the journal may be closed after it.
  useEffect(() => (title === null ? undefined : tournament.forgetPlayers), [title]);
  const titleOf = (task: number) => `Турнир по задаче ${task + 1}`;
  const open = async (task: number) => {
    const players = await ask("journalPlayers", { homework: id, task });
    if (players) {
      setTitle(titleOf(task));
      await tournament.hold(players);
    }
  };
  return (
    <>
      {games.map((task) => (
        <Button key={task} label={titleOf(task)} onClick={() => open(task)} />
      ))}
      {games.length > 0 && (
        <Modal title={title} onClose={() => setTitle(null)} isWide>
          <Tournament isInWindow />
        </Modal>
      )}
    </>
  );
}
