// Draws the table's screen, for screen.js and for window.js.
import { $, fill, fit, make, picture, sign, turnTo, write } from "/common.js";
import { drawEnding, drawGroups, drawHeaps, drawWolf, face, fitCards, name, showSights, tally } from "/scene.js";

// Browsers allow this only on the host's own computer, and let go of it whenever the page is hidden.
const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();

export const card = ({ name, picture: image, ghost, fits }) =>
  make("span", { className: ghost ? "card ghost" : fits ? "card fits" : "card" }, picture(image, "", ghost ? `${name} (missing)` : name));

const seatPanel = (seat) =>
  make("li", { className: seat.awaited ? "seat awaited" : "seat" },
    face(seat),
    name(seat.name),
    seat.words && make("span", { className: "tallies", role: "img", label: seat.words },
      tally("back", seat.cards), tally("star", seat.families.length || null), tally("counter", seat.counters)),
    make("span", { className: "down" }, ...seat.families.map((family) => picture(family.picture, "", family.name))));

const caption = ({ heard, said }) =>
  make("div", {},
    heard && make("p", { className: "heard" }, Object.assign(sign("heard"), { alt: "Heard: " }), heard),
    ...said.map((text) => make("p", {}, text)));

function draw({ scene = {}, hand = [], captions = [], join }, createCard) {
  const { seats = [], rows = [], ending } = scene;
  write($("game"), (document.title = scene.game || "The card table"));
  write($("turn"), ending?.heading ?? scene.heading ?? "Waiting for the host");
  fill($("turn-face"), seats.filter((seat) => seat.awaited).map(({ face }) => ({ face })), face);
  $("play").classList.toggle("laying", rows.length > 0);
  $("seats").hidden = !seats.length;
  fill($("seats"), seats, seatPanel);
  drawHeaps(scene.heaps);
  drawWolf(scene.wolf);
  drawEnding(scene);
  drawGroups($("rows"), ending ? [] : rows, createCard);
  drawGroups($("hand"), hand, createCard);
  $("empty").hidden = seats.length > 0 && Boolean(rows.length || ending || scene.happened.sights.length);
  write($("empty-words"), scene.closed ?? (seats.length ? "" : scene.question));
  fill($("said"), captions, caption);
  $("join").hidden = !join;
  fill($("join"), join ? [join] : [], ({ url, code }) =>
    make("p", {}, picture("square", "", "The square to scan"), make("span", {}, url.replace("http://", "")), make("b", {}, `Code ${code}`)));
  turnTo("play");
  fitAll();
}

export function fitAll() {
  const unit = Math.min(innerHeight, innerWidth * 0.75) / 100, said = $("said");
  fitCards($("hand"), 3 * unit, 11 * unit);
  fitCards($("rows"), 2 * unit, 12 * unit);
  // The latest reply must be there whole, however long. Earlier ones have what room is left.
  said.classList.add("latest-only");
  fit(said, "--size", Math.max(2 * unit, 14), Math.max(5.2 * unit, 20));
  said.classList.remove("latest-only");
  said.scrollTop = said.scrollHeight;
}

export function showTable(page, first, createCard = card) {
  draw(page, createCard);
  // With rows in the middle, a lay shows itself, and anything else must not stay in their way.
  const { rows = [], ending, from_memory } = page.scene ?? {};
  const stage = ({ kind }) => (ending || (rows.length && kind === "pass") ? null : $("sight"));
  showSights(page.scene ?? {}, first, stage, !rows.length && !from_memory);
}

addEventListener("resize", fitAll);
