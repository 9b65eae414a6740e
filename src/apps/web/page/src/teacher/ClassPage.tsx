// One class: its homework, its list and its results.

import type { ClassView, HomeworkCard } from "../engine/protocol";
import { Button } from "../parts/Button";
import { startHomework } from "../state/teacher/draft";
import { type ClassTab, place, show } from "../state/teacher/place";
import { chooseFiles } from "../state/teacher/taking";
import { dayOf } from "../wording";
import { Pupils } from "./Pupils";
import { Term } from "./Term";

const TABS: [ClassTab, string][] = [
  ["homeworks", "Работы"],
  ["pupils", "Ученики"],
  ["term", "Итоги"],
];

function stateOf({ isHandedOut, handedIn, pupils }: HomeworkCard): string {
  if (!isHandedOut && handedIn === 0) {
    return "не роздана";
  }
  return pupils > 0 ? `сдали ${handedIn} из ${pupils}` : `сдали ${handedIn}`;
}

export function Homeworks({ homeworks }: { homeworks: HomeworkCard[] }) {
  if (homeworks.length === 0) {
    return <p class="aside">Работ пока нет.</p>;
  }
  return (
    <ul aria-label="Заданные работы">
      {homeworks.map((card) => (
        <li key={card.id}>
          <button
            type="button"
            class="step wrap"
            onClick={() => show({ kind: "homework", id: card.id })}
          >
            <b class="grow">{card.title}</b>
            {card.questions > 0 && <span class="badge">вопросов: {card.questions}</span>}
            <span class="aside">
              {dayOf(card.date)} · {stateOf(card)}
            </span>
          </button>
        </li>
      ))}
    </ul>
  );
}

function AllHomeworks({ schoolClass }: { schoolClass: ClassView }) {
  return (
    <>
      <div class="row wrap">
        <Button
          label="Задать работу"
          icon="plus"
          look="primary"
          onClick={() => startHomework(schoolClass.id)}
        />
        <Button label="Открыть задание из файла…" onClick={chooseFiles} />
      </div>
      <div class="card topic">
        <Homeworks homeworks={schoolClass.homeworks} />
      </div>
    </>
  );
}

export function ClassPage({ schoolClass, tab }: { schoolClass: ClassView; tab: ClassTab }) {
  const Content = { homeworks: AllHomeworks, pupils: Pupils, term: Term }[tab];
  return (
    <>
      <div class="row wrap spaced">
        <h1>{schoolClass.name}</h1>
        <div class="tabs">
          {TABS.map(([name, label]) => (
            <Button
              key={name}
              label={label}
              look="tab"
              pressed={name === tab}
              onClick={() => {
                place.value = { kind: "class", id: schoolClass.id, tab: name };
              }}
            />
          ))}
        </div>
      </div>
      <Content schoolClass={schoolClass} />
    </>
  );
}
