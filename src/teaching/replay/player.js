"use strict";
const byId = (id) => document.getElementById(id);
const { frames } = JSON.parse(byId("recording").textContent);
const last = frames.length - 1;
const code = document.querySelector(".code");
let shown = 0;
let timer = null;

// Paint and ink, each part with the frame from which it is seen.
const lasting = [...document.querySelectorAll("[data-from]")].map((part) => ({ part, from: Number(part.dataset.from) }));
// What moves in each picture. Its children are the looks that it has in turn.
const movers = [...document.querySelectorAll("[data-moves]")].map((part) => ({
  part,
  moves: JSON.parse(part.dataset.moves),
  looks: [...part.children],
  whole: part.ownerSVGElement.getAttribute("viewBox").split(" ").map(Number),
}));

// A field's camera is a window of at most this many cells that follows the Robot.
const [COLUMNS, ROWS] = [24, 16];

function follow(field, whole, cell, x, y) {
  const [width, height] = [Math.min(whole[2], COLUMNS * cell), Math.min(whole[3], ROWS * cell)];
  const start = (at, size, from, length) => Math.max(from, Math.min((at + 0.5) * cell - size / 2, from + length - size));
  field.setAttribute("viewBox", [start(x, width, whole[0], whole[2]), start(y, height, whole[1], whole[3]), width, height].join(" "));
  field.setAttribute("width", width * 1.5);
  field.setAttribute("height", height * 1.5);
}

function showParts() {
  for (const entry of lasting) {
    const isSeen = entry.from <= shown;
    if (isSeen !== entry.isSeen) entry.part.style.display = isSeen ? "" : "none";
    entry.isSeen = isSeen;
  }
  for (const { part, moves, looks, whole } of movers) {
    const [, look, x, y, turn] = moves.findLast(([from]) => from <= shown);
    part.replaceChildren(looks[look]);
    part.setAttribute("transform", `translate(${x} ${y}) rotate(${turn})`);
    if (part.dataset.cell) follow(part.ownerSVGElement, whole, Number(part.dataset.cell), x, y);
  }
}

function show(frame) {
  shown = Math.max(0, Math.min(frame, last));
  const [line, remark] = frames[shown];
  code.querySelector(".marked")?.classList.remove("marked");
  const current = code.children[line - 1];
  current?.classList.add("marked");
  if (current) code.scrollTop = current.offsetTop - code.clientHeight / 2;
  showParts();
  byId("slider").value = shown;
  byId("count").textContent = `Шаг ${shown} из ${last}`;
  byId("remark").textContent = remark;
  byId("output").textContent = frames.slice(0, shown + 1).map((frame) => frame[2]).join("");
  byId("ending").hidden = shown < last;
  if (shown === last) pause();
}

function pause() {
  clearInterval(timer);
  timer = null;
  byId("play").textContent = "Пуск";
}

function play() {
  if (shown === last) show(0);
  const speed = Number(byId("speed").value);
  const stride = Math.ceil(speed / 50);
  timer = setInterval(() => show(shown + stride), (1000 * stride) / speed);
  byId("play").textContent = "Пауза";
}

function goTo(frame) {
  pause();
  show(frame);
}

byId("slider").max = last;
byId("slider").oninput = () => goTo(Number(byId("slider").value));
byId("back").onclick = () => goTo(shown - 1);
byId("next").onclick = () => goTo(shown + 1);
byId("play").onclick = () => (timer === null ? play() : pause());
byId("speed").onchange = () => {
  if (timer === null) return;
  pause();
  play();
};
document.onkeydown = (event) => {
  const button = { ArrowLeft: "back", ArrowRight: "next", " ": "play" }[event.key];
  if (!button || event.target.matches("select") || (button === "play" && event.target.matches("button"))) return;
  event.preventDefault();
  byId(button).click();
};
show(0);
