// Groups of cards, with a search and filters.

import type { ComponentChild } from "preact";
import { useState } from "preact/hooks";
import type { TitledGroup } from "../engine/protocol";
import { Chooser, matches } from "./Chooser";

export interface Filter {
  label: string;
  /** The choice that leaves all cards. */
  any: string;
  choices: [title: string, keeps: (name: string, group: TitledGroup) => boolean][];
}

interface Props<Group> {
  /** Of the search box. */
  label: string;
  groups: Group[];
  /** Beside the one by topic. */
  filters?: Filter[];
  tile(name: string, title: string, group: Group): ComponentChild;
}

function byTopic(groups: TitledGroup[]): Filter {
  const titles = new Set(groups.filter(({ items }) => items.length > 0).map(({ title }) => title));
  return {
    label: "Тема",
    any: "Все темы",
    choices: [...titles].map((title) => [title, (_, group) => group.title === title]),
  };
}

export function Tiles<Group extends TitledGroup>(props: Props<Group>) {
  const { label, groups, tile } = props;
  const filters = [byTopic(groups), ...(props.filters ?? [])];
  const [query, setQuery] = useState("");
  // A choice's title, by its filter's label.
  const [chosen, setChosen] = useState<Record<string, string>>({});
  const tests = filters.flatMap(({ label, choices }) =>
    choices.filter(([title]) => title === chosen[label]).map(([, keeps]) => keeps),
  );
  const isShown = (group: Group, name: string, title: string) =>
    matches(`${group.title} ${name} ${title}`, query) && tests.every((keeps) => keeps(name, group));
  const found = groups
    .map((group) => ({ group, own: group.items.filter((item) => isShown(group, ...item)) }))
    .filter(({ own }) => own.length > 0);
  const isNarrowed = query !== "" || tests.length > 0;
  return (
    <Chooser label={label} onSearch={setQuery}>
      {filters.map(({ label, any, choices }) => (
        <select
          key={label}
          aria-label={label}
          onChange={(event) => setChosen({ ...chosen, [label]: event.currentTarget.value })}
        >
          <option>{any}</option>
          {choices.map(([title]) => (
            <option key={title} value={title}>
              {title}
            </option>
          ))}
        </select>
      ))}
      {found.map(({ group, own }) => (
        <section key={group.id}>
          <h2>{group.title}</h2>
          <div class="tiles">{own.map(([name, title]) => tile(name, title, group))}</div>
        </section>
      ))}
      <div aria-live="polite">
        {isNarrowed && found.length === 0 && <p class="empty">Ничего не нашлось</p>}
      </div>
    </Chooser>
  );
}
