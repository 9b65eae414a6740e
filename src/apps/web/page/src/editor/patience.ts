// A line that is being written is not wrong yet, so its errors wait.

import type { Message } from "../engine/protocol";

const PAUSE_MS = 1500;

export class Patience {
  /** The line that is being written. */
  private line: number | null = null;
  private timer = 0;
  private shown: Message[] = [];

  constructor(private readonly onEnd: () => void) {}

  get isWaiting(): boolean {
    return this.line !== null;
  }

  /** The pupil has changed this line. */
  begin(line: number): void {
    this.line = line;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.end(), PAUSE_MS);
  }

  /** Lets no pause end the wait. */
  prolong(): void {
    clearTimeout(this.timer);
  }

  moveTo(line: number): void {
    if (line !== this.line) {
      this.end();
    }
  }

  end(): void {
    if (this.isWaiting) {
      this.line = null;
      this.onEnd();
    }
  }

  /** While it waits, only the messages of other lines that were shown before stay. */
  toShow(messages: Message[]): Message[] {
    const stays = ({ range, text }: Message) =>
      range?.line !== this.line && this.shown.some((old) => old.text === text);
    this.shown = this.isWaiting ? messages.filter(stays) : messages;
    return this.shown;
  }
}
