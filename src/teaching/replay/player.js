"use strict";
const byId = (id) => document.getElementById(id);
const { cell, frames, painted } = JSON.parse(byId("recording").textContent);
const last = frames.length - 1;
const code = document.querySelector(".code");
const field = document.querySelector("#field svg");
let shown = 0;
let timer = null;

// The camera is a window of at most this many cells that follows the Robot.
const [COLUMNS, ROWS] = [24, 16];
const whole = field && field.getAttribute("viewBox").split(" ").map(Number);
const paint = field && field.querySelector(".paint").appendChild(field.querySelector(".paint path").cloneNode());

function showField(x, y) {
  const cells = painted.filter(([frame]) => frame <= shown);
  paint.setAttribute("d", cells.map(([, x, y]) => `M${x * cell} ${y * cell}h${cell}v${cell}h${-cell}z`).join(""));
  field.querySelector(".robot").setAttribute("transform", `translate(${x * cell} ${y * cell})`);
  field.querySelector(".noted").style.display = shown === last ? "" : "none";
  const [width, height] = [Math.min(whole[2], COLUMNS * cell), Math.min(whole[3], ROWS * cell)];
  const follow = (at, size, from, length) => Math.max(from, Math.min((at + 0.5) * cell - size / 2, from + length - size));
  field.setAttribute("viewBox", [follow(x, width, whole[0], whole[2]), follow(y, height, whole[1], whole[3]), width, height].join(" "));
  field.setAttribute("width", width * 1.5);
  field.setAttribute("height", height * 1.5);
}

// The parts of a drawing or of vessels, each with the frames in which it is seen.
const timed = [...document.querySelectorAll("[data-from]")].map((part) => ({
  part,
  from: Number(part.dataset.from),
  until: Number(part.dataset.until ?? Infinity),
}));

function showParts() {
  for (const entry of timed) {
    const isSeen = entry.from <= shown && shown < entry.until;
    if (isSeen !== entry.isSeen) entry.part.style.display = isSeen ? "" : "none";
    entry.isSeen = isSeen;
  }
}

function show(frame) {
  shown = Math.max(0, Math.min(frame, last));
  const [line, x, y, remark] = frames[shown];
  code.querySelector(".marked")?.classList.remove("marked");
  const current = code.children[line - 1];
  current?.classList.add("marked");
  if (current) code.scrollTop = current.offsetTop - code.clientHeight / 2;
  if (field) showField(x, y);
  showParts();
  byId("slider").value = shown;
  byId("count").textContent = `Шаг ${shown} из ${last}`;
  byId("remark").textContent = remark;
  byId("output").textContent = frames.slice(0, shown + 1).map((frame) => frame[4]).join("");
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
