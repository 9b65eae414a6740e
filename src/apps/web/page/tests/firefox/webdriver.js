// The little of WebDriver that the tests need. Playwright cannot drive a stock Firefox 115.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 20_000;

export const KEYS = { control: "\ue009", backspace: "\ue003", enter: "\ue007" };

/** Tries again until the action no longer throws. */
export async function eventually(action) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await action();
    } catch (error) {
      if (Date.now() > deadline) {
        throw error;
      }
      await sleep(50);
    }
  }
}

async function call(method, url, body) {
  const headers = { "content-type": "application/json" };
  const response = await fetch(url, { method, headers, body: body && JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) {
    throw new Error(value.message);
  }
  return value;
}

/** `folder` has conda-forge's `firefox` and `geckodriver` packages. */
export async function startFirefox(folder) {
  const options = ["--port=0", "--websocket-port=0", `--binary=${folder}/bin/FirefoxApp/firefox`];
  const driver = spawn(`${folder}/bin/geckodriver`, options, {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [greeting] = await once(createInterface(driver.stdout), "line");
  const server = `http://${greeting.match(/Listening on (\S+)/)[1]}/session`;
  const wanted = { alwaysMatch: { "moz:firefoxOptions": { args: ["-headless"] } } };
  const { sessionId, capabilities } = await call("POST", server, { capabilities: wanted }).catch(
    (error) => {
      driver.kill();
      throw error;
    },
  );
  const session = `${server}/${sessionId}`;

  const on = async (selector, method, command, body) => {
    const found = await call("POST", `${session}/element`, { using: "xpath", value: selector });
    return call(method, `${session}/element/${Object.values(found)[0]}/${command}`, body);
  };
  return {
    version: capabilities.browserVersion,
    open: (url) => call("POST", `${session}/url`, { url }),
    reload: () => call("POST", `${session}/refresh`, {}),
    // Each selector is an XPath.
    click: (selector) => eventually(() => on(selector, "POST", "click", {})),
    /** Each stroke is one character, or several keys that are held together. */
    press(strokes) {
      const actions = strokes.flatMap((stroke) =>
        ["keyDown", "keyUp"].flatMap((type) => [...stroke].map((value) => ({ type, value }))),
      );
      return call("POST", `${session}/actions`, {
        actions: [{ type: "key", id: "keys", actions }],
      });
    },
    text: (selector) => on(selector, "GET", "text"),
    async quit() {
      await call("DELETE", session).finally(() => driver.kill());
    },
  };
}
