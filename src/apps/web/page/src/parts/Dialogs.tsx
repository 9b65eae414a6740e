// The one modal window, with whatever it has to say.

import { useRef } from "preact/hooks";
import { type Dialog, dialog, notify, type Unopened } from "../state/signals";
import { Button } from "./Button";
import { Help } from "./Help";
import { History } from "./History";
import { MessageCard } from "./MessageCard";
import { Modal } from "./Modal";
import { WrittenFiles } from "./WrittenFiles";

function close(): void {
  dialog.value = null;
}

function Link({ address, text }: { address: string; text: string }) {
  const input = useRef<HTMLInputElement>(null);
  const copy = async () => {
    input.current?.select();
    try {
      await navigator.clipboard.writeText(address);
      close();
      notify("Ссылка скопирована");
    } catch {
      // The address stays selected, for Ctrl+C.
    }
  };
  return (
    <>
      <p>{text}</p>
      {address.startsWith("file:") && (
        <p>
          Страница открыта из файла. На другом компьютере откройте её там и допишите к адресу часть
          ссылки от знака «#» до конца.
        </p>
      )}
      <div class="row">
        <input ref={input} class="grow" readOnly value={address} aria-label="Ссылка" />
        <Button label="Скопировать" look="primary" onClick={copy} />
      </div>
    </>
  );
}

function UnopenedFile({ name, reason }: Unopened) {
  return (
    <section>
      <h3>{name}</h3>
      {typeof reason === "string" ? (
        <p>{reason}</p>
      ) : (
        reason.map((message, index) => <MessageCard key={index} message={message} />)
      )}
    </section>
  );
}

function titleOf(shown: Dialog): string {
  switch (shown.kind) {
    case "help":
      return "Как здесь работать";
    case "link":
      return "Ссылка на работу";
    case "history":
      return "История работы";
    case "written":
      return "Файлы, которые записала программа";
    case "unopened":
      return shown.files.length > 1 ? "Эти файлы не открыты" : "Файл не открыт";
    case "refusal":
      return shown.messages[0]?.file ? `Не получилось: ${shown.messages[0].file}` : "Не получилось";
    default:
      return shown.title;
  }
}

function Content({ shown }: { shown: Dialog }) {
  switch (shown.kind) {
    case "help":
      return <Help />;
    case "link":
      return <Link address={shown.address} text={shown.text} />;
    case "refusal":
      return (
        <>
          {shown.messages.map((message, index) => (
            <MessageCard key={index} message={message} />
          ))}
        </>
      );
    case "history":
      return <History close={close} />;
    case "written":
      return <WrittenFiles />;
    case "unopened":
      return (
        <>
          {shown.files.map((file, index) => (
            <UnopenedFile key={index} {...file} />
          ))}
        </>
      );
    case "choice":
      return (
        <>
          <p>{shown.text}</p>
          <div class="choices">
            {shown.options.map(([label, pick]) => (
              <Button
                key={label}
                label={label}
                onClick={() => {
                  pick();
                  close();
                }}
              />
            ))}
          </div>
        </>
      );
    case "text":
      return <p>{shown.text}</p>;
    case "question": {
      const confirm = () => {
        close();
        shown.confirm();
      };
      return (
        <>
          <p>{shown.text}</p>
          <div class="row">
            <Button label={shown.action} look="danger" onClick={confirm} />
            <Button label="Оставить" onClick={close} />
          </div>
        </>
      );
    }
  }
}

export function Dialogs() {
  const shown = dialog.value;
  return (
    <Modal title={shown && titleOf(shown)} onClose={close}>
      {shown && <Content shown={shown} />}
    </Modal>
  );
}
