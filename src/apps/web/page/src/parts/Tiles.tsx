// Groups of cards with a search.

import type { ComponentChild } from "preact";
import { useState } from "preact/hooks";
import type { TitledGroup } from "../engine/protocol";
import { Chooser, matches } from "./Chooser";

interface Props<Group> {
  /** Of the search box. */
  label: string;
  groups: Group[];
  tile(name: string, title: string, group: Group): ComponentChild;
}

export function Tiles<Group extends TitledGroup>({ label, groups, tile }: Props<Group>) {
  const [query, setQuery] = useState("");
  const found = groups
    .map((group) => ({
      group,
      own: group.items.filter(([name, title]) => matches(`${group.title} ${name} ${title}`, query)),
    }))
    .filter(({ own }) => own.length > 0);
  return (
    <Chooser label={label} onSearch={setQuery}>
      {found.map(({ group, own }) => (
        <section key={group.id}>
          <h2>{group.title}</h2>
          <div class="tiles">{own.map(([name, title]) => tile(name, title, group))}</div>
        </section>
      ))}
      <div aria-live="polite">
        {query && found.length === 0 && <p class="empty">Ничего не нашлось</p>}
      </div>
    </Chooser>
  );
}
