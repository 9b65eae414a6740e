// An error or a failure, laid out in full.

import type { Message, Table } from "../engine/protocol";
import { EntryOfMessage } from "../reference/EntryOfMessage";
import { sentence } from "../wording";
import { Excerpt } from "./Excerpt";

export function DataTable({ table }: { table: Table }) {
  const [headings = [], ...rows] = table.rows;
  return (
    <table class="data">
      {table.caption && <caption>{sentence(table.caption)}</caption>}
      <thead>
        <tr>
          {headings.map((heading, column) =>
            heading ? (
              <th key={column} scope="col">
                {heading}
              </th>
            ) : (
              <td key={column} />
            ),
          )}
        </tr>
      </thead>
      <tbody>
        {rows.map(([name, ...cells], row) => (
          <tr key={row}>
            <th scope="row">{name}</th>
            {cells.map((cell, column) => (
              <td key={column}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface Props {
  message: Message;
  /** Goes to the moment of a cause. */
  onJump?(step: number): void;
  isInReference?: boolean;
}

export function MessageCard({ message, onJump, isInReference }: Props) {
  return (
    <div class="message">
      <h2>
        {sentence(message.text)} <span class="code-name">{message.code}</span>
      </h2>
      {message.excerpt.map((line) => (
        <Excerpt key={line.number} line={line} />
      ))}
      {message.causes.length > 0 && (
        <ul class="causes" aria-label="Причины">
          {message.causes.map(({ text, step }) => (
            <li key={text}>
              {step !== null && onJump ? (
                <button
                  type="button"
                  class="link"
                  title="Перейти к этому шагу"
                  onClick={() => onJump(step)}
                >
                  {sentence(text)}
                </button>
              ) : (
                sentence(text)
              )}
            </li>
          ))}
        </ul>
      )}
      {message.hint && <p class="hint">{sentence(message.hint)}</p>}
      {message.notes.map((note, index) => (
        <p key={index} class="aside">
          {sentence(note)}
        </p>
      ))}
      <div class="tables">
        {message.tables.map((table) => (
          <DataTable key={table.caption} table={table} />
        ))}
      </div>
      {!isInReference && <EntryOfMessage code={message.code} />}
    </div>
  );
}
