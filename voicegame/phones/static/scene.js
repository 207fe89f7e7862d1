// The public table, as both pages draw it: faces, groups of cards, the wolf's path, and what has just happened.
import { $, fill, fit, make, repaint, picture, sign } from "/common.js";

const SHOW_MS = { ask: 1200, pass: 1500, miss: 1500, rude: 1500, family: 2400, wolf: 2000 };
const BETWEEN = { ask: "ask", pass: "on", miss: "door", rude: "tut" };
const LONGEST_RUN = 10, STARS = 14, LEAST_WORDED = 56;

export const face = ({ face, winner }) =>
  make("span", { className: "face" }, picture(face), winner && picture("crown", "crown"));

/** A name is never cut, since two may differ only at the end. Where room is short, `--squeeze` scales it. */
export function name(text) {
  const node = make("span", { className: "name" }, text);
  const longestWord = Math.max(...text.split(/[ -]/).map((word) => word.length));
  node.style.setProperty("--squeeze", Math.max(0.65, Math.min(1, 6.5 / longestWord, 14 / text.length)));
  return node;
}

export const tally = (image, count) =>
  count !== null && make("span", { className: "tally" }, picture(image), String(count));

export function drawGroups(parent, groups, createCard) {
  fill(parent, groups, (group) => make("ul", { className: "group", label: group.name }), {
    key: (group) => group.name,
    update(node, { cards }) {
      fill(node, cards, (card) => make("li", {}, createCard(card)));
      node.classList.toggle("whole", cards.length > 1 && !cards.some((card) => card.ghost));
    },
  });
  parent.hidden = !groups.length;
}

/** Makes the cards in a box as large as will fit. Words too small to read are left off them. */
export function fitCards(box, least, most) {
  const ending = fit(box, "--card", least, most) < LEAST_WORDED ? "-small" : "";
  for (const image of box.querySelectorAll(".card img")) repaint(image, image.picture.replace(/(-small)?$/, ending));
}

export function drawHeaps(heaps = []) {
  fill($("heaps"), heaps, ({ picture, count, words }) =>
    make("span", { role: "img", label: words }, tally(picture, count)));
}

export function drawWolf(wolf) {
  const path = $("wolf");
  path.hidden = !wolf;
  if (!wolf) return;
  fill(path, [...wolf.path, "wolf"], (stop) => picture(stop, stop));
  path.setAttribute("aria-label", wolf.words);
  path.style.setProperty("--at", wolf.at);
  path.style.setProperty("--stops", wolf.path.length);
}

function stars() {
  const sky = make("span", { className: "stars" }, ...Array.from({ length: STARS }, () => picture("star")));
  [...sky.children].forEach((star, n) => star.style.setProperty("--n", n));
  return sky;
}

export function drawEnding({ ending, seats = [] }) {
  $("ending").hidden = !ending;
  const winners = seats.filter((seat) => seat.winner);
  fill($("ending"), ending ? [[ending.wolf, winners]] : [], () =>
    make("div", {},
      winners.length > 0 && stars(),
      ending.wolf && picture("wolf", "victor"),
      !ending.wolf && !winners.length && picture("moon", "victor"),
      ...winners.map((seat) => make("span", { className: "victor" }, face(seat), name(seat.name)))));
}

function sight({ kind, from, to, cards }, seats) {
  const person = (who) => {
    const seat = seats.find((seat) => seat.name === who);
    return seat && make("span", { className: "person" }, face({ ...seat, winner: false }), name(who));
  };
  const fan = make("span", { className: "fan" }, ...cards.map((card) => picture(card.picture)));
  fan.style.setProperty("--cards", cards.length);
  return make("div", { className: kind },
    kind === "family" && stars(),
    person(from),
    kind === "wolf" ? picture("wolf", "victor") : fan,
    to && BETWEEN[kind] && sign(BETWEEN[kind]),
    kind === "family" && !to && picture("house", "person"),
    person(to));
}

let seen, waiting = [], next;

/** Shows what has happened since the last page, one thing at a time. `stage(sight)` gives the box for each. */
export function showSights({ happened, seats = [] }, first, stage, stays = false) {
  if (happened?.id === seen && !first) return;
  seen = happened?.id;
  const sights = happened?.sights ?? [];
  // A page that has only now arrived has missed nothing worth replaying.
  waiting = first ? (stays ? sights.slice(-1) : []) : [...(sights.length ? waiting : []), ...sights].slice(-LONGEST_RUN);
  const step = () => {
    const now = waiting.shift();
    clearSights(false);
    if (!now) return;
    stage(now)?.append(sight(now, seats));
    const ms = SHOW_MS[now.kind] * (waiting.length > 3 ? 0.6 : 1);
    if (waiting.length || !stays) next = setTimeout(step, ms);
  };
  step();
}

export function clearSights(andThoseToCome = true) {
  clearTimeout(next);
  if (andThoseToCome) waiting = [];
  for (const box of document.querySelectorAll(".sight")) box.replaceChildren();
}
