// Draws the table's screen, for screen.js and for window.js.
import { $, fill, fit, make, picture, sign, turnTo, write } from "/common.js";
import { drawEnding, drawGroups, drawHeaps, drawWolf, face, fitCards, name, showSights, tally } from "/scene.js";

const LETTERS_A_SECOND = 14; // about as fast as the host speaks
const CROWD = 6;

// Browsers allow this only on the host's own computer, and let go of it whenever the page is hidden.
const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();

export const card = ({ name, picture: image, ghost, fits }) =>
  make("span", { className: ghost ? "card ghost" : fits ? "card fits" : "card" }, picture(image, "", ghost ? `${name} (missing)` : name));

const seatPanel = (seat) =>
  make("li", { className: ["seat", seat.awaited && "awaited", !seat.words && "untallied"].filter(Boolean).join(" ") },
    face(seat),
    name(seat.name),
    seat.words && make("span", { className: "tallies", role: "img", label: seat.words },
      tally("back", seat.cards), tally("star", seat.families.length || null), tally("counter", seat.counters)),
    make("span", { className: "down" }, ...seat.families.map((family) => picture(family.picture, "", family.name))));

// Fetched now, since the last caption comes as the host stops.
const heardSign = Object.assign(sign("heard"), { alt: "Heard: " });

const caption = ({ heard, said }) =>
  make("div", {},
    heard && make("p", { className: "heard" }, heardSign.cloneNode(), heard),
    ...said.map((text) => make("p", {}, text)));

function draw({ scene = {}, hand = [], captions = [], join }, createCard) {
  const { seats = [], rows = [], ending } = scene;
  write($("game"), (document.title = scene.game || "The card table"));
  write($("turn"), ending?.heading ?? scene.heading ?? "Waiting for the host");
  fill($("turn-face"), seats.filter((seat) => seat.awaited).map(({ face }) => ({ face })), face);
  $("play").classList.toggle("laying", rows.length > 0);
  $("seats").hidden = !seats.length;
  $("seats").classList.toggle("crowd", seats.length >= CROWD);
  fill($("seats"), seats, seatPanel);
  drawHeaps(scene.heaps);
  drawWolf(scene.wolf);
  drawEnding(scene);
  drawGroups($("rows"), ending ? [] : rows, createCard);
  drawGroups($("hand"), hand, createCard);
  $("hand").classList.toggle("choosing", hand.some(({ cards }) => cards.some(({ fits }) => fits)));
  $("empty").hidden = seats.length > 0 && Boolean(rows.length || ending || scene.happened.sights.length);
  write($("empty-words"), scene.closed ?? (seats.length ? "" : scene.question));
  fill($("said"), captions, caption);
  $("join").hidden = !join;
  fill($("join"), join ? [join] : [], ({ url, code }) =>
    make("p", {}, picture("square", "", "The square to scan"), make("span", {}, url.replace("http://", "")), make("b", {}, `Code ${code}`)));
  turnTo("play");
  fitAll();
}

let reading, turning;

/** A reply too long for the box is shown from its start, a boxful at a time. */
function readThrough(said, reply) {
  if (reply === reading) return;
  reading = reply;
  clearInterval(turning);
  said.scrollTop = 0;
  const ms = (1000 * reply.textContent.length * said.clientHeight) / (LETTERS_A_SECOND * said.scrollHeight);
  turning = setInterval(() => {
    const before = said.scrollTop;
    said.scrollTop += said.clientHeight - 1.5 * parseFloat(getComputedStyle(said).lineHeight);
    if (said.scrollTop === before) clearInterval(turning);
  }, ms);
}

// The latest reply comes first, at a size that can be read across a room. Earlier ones have what room is left.
function fitCaptions(unit) {
  const said = $("said");
  said.classList.add("latest-only");
  fit(said, "--size", Math.max(3.3 * unit, 16), Math.max(5.2 * unit, 20));
  if (said.scrollHeight > said.clientHeight) return readThrough(said, said.lastElementChild);
  clearInterval(turning);
  reading = undefined;
  said.classList.remove("latest-only");
  said.scrollTop = said.scrollHeight;
}

export function fitAll() {
  const unit = Math.min(innerHeight, innerWidth * 0.75) / 100;
  fit($("turn"), "--size", 2.5 * unit, 6.8 * unit);
  fitCards($("hand"), 3 * unit, 11 * unit);
  fitCards($("rows"), 2 * unit, 12 * unit);
  fitCaptions(unit);
}

export function showTable(page, first, createCard = card) {
  draw(page, createCard);
  // With rows in the middle, a lay shows itself, and anything else must not stay in their way.
  const { rows = [], ending, from_memory, asked } = page.scene ?? {};
  const stage = ({ kind }) => (ending || (rows.length && kind === "pass") ? null : $("sight"));
  // In a game of memory a picture must go, but not before its ask is answered.
  showSights(page.scene ?? {}, first, stage, !rows.length && (!from_memory || Boolean(asked)));
}

// In place of container units, which televisions lack.
const measure = new ResizeObserver((boxes) => {
  for (const { target, contentRect } of boxes) {
    for (const side of ["width", "height"]) target.style.setProperty(`--${side}`, `${contentRect[side]}px`);
  }
});
for (const id of ["sight", "ending"]) measure.observe($(id));
addEventListener("resize", fitAll);
