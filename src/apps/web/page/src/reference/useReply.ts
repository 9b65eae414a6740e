import { useEffect, useState } from "preact/hooks";
import type { Argument, Reply } from "../engine/engine";
import type { Requests } from "../engine/protocol";
import { engine } from "../state/classroom";

/** The worker's reply. The last one stays until the next has come. */
export function useReply<Name extends keyof Requests>(name: Name, argument: Argument<Name>) {
  const [reply, setReply] = useState<Reply<Name>>();
  useEffect(() => {
    engine.ask(name, argument).then(setReply);
  }, [name, argument]);
  return reply;
}
