// The maze tournament, and a player's check on a series.

import { readFileSync } from "node:fs";
import { ROOT } from "./support/paths.js";
import { expect, test } from "./support/pupil.js";

test.beforeEach(({ pupil }) => pupil.open());

function player(name) {
  return readFileSync(`${ROOT}/programs/hunt/${name}.alg`);
}

test("dropped players are ranked and watched, and become nobody's works", async ({
  pupil,
  page,
}) => {
  await pupil.click("Лабиринты");
  await page.getByRole("spinbutton", { name: "Лабиринтов" }).fill("3");
  await pupil.press("Tab");
  await pupil.drop({ "Ким.alg": player("bonus-open"), "Цой.alg": player("bonus-wave") });
  const table = page.getByRole("region", { name: "Таблица турнира" });
  await expect(table.getByRole("rowheader")).toHaveText(["Цой", "Ким"]);
  const csv = await pupil.download(() => pupil.click("Таблица для Excel"));
  expect(csv.bytes.toString()).toContain('1;"Цой";3;');

  await pupil.click(/Цой, партия 2: победа/);
  const show = page.getByRole("dialog", { name: "Цой, партия 2" });
  await expect(show).toContainText(/Ход [1-9]/);
  await pupil.click("К таблице");
  await pupil.click("Ким, партия 1: проигрыш");
  await expect(pupil.failure).toContainText("ведёт в стену");
  await pupil.press("Escape");
  await pupil.click("Мои работы");
  await expect(pupil.works).toHaveCount(0);
});

test("a pupil checks their player on a series, and runs the lost game", async ({ pupil }) => {
  await pupil.choose("Лабиринты", "Написать игрока");
  await pupil.write(player("bonus-open").toString());
  await pupil.click("Проверить на 20 лабиринтах");
  await expect(pupil.verdict).toContainText("из 20 без победы", { timeout: 20_000 });
  await pupil.runAtOnce();
  await expect(pupil.failure).toContainText("ведёт в стену");
});
