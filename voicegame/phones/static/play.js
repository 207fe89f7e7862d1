// The game on a phone. The stage shows one sheet at a time: the cards, a step of an ask, or something looked at.
import { $, fill, fit, make, picture, sign, turnTo, write } from "/common.js";
import { clearSights, drawEnding, drawGroups, drawHeaps, drawWolf, face, fitCards, name, showSights, tally } from "/scene.js";
import { onBack, setSteps } from "/steps.js";
import { hush, speak, speakNow } from "/voice.js";

const BACKLOG = 50;
// The second half of a double tap would land on whatever the first brought up, so for this long nothing is tappable.
const AFTER_TAP_MS = 450, AFTER_MOVE_MS = 800;
const BUZZ = { turn: [60], pass: [90, 60, 90], family: [80, 50, 80, 50, 250], wolf: [350], win: [120, 60, 120, 60, 500] };

let me, page = {}, lines = [], sheet = { id: "board" }, send, settling, answered, enquired;

const seats = () => page.scene?.seats ?? [];
const askable = (card) => Boolean(page.ask?.families.some(({ cards }) => cards.includes(card.name)));
const called = (card) => card.called ?? card.name;
const buzz = (kind) => navigator.userActivation?.hasBeenActive !== false && navigator.vibrate?.(BUZZ[kind]);

// Touches

export function onTouch(sender) {
  send = sender;
}

function settle(ms) {
  clearTimeout(settling);
  document.body.classList.add("settling");
  settling = setTimeout(() => {
    document.body.classList.remove("settling");
    answered = undefined;
  }, ms);
}

addEventListener("click", ({ target }) => {
  if (!target.closest("button, .sight")) return;
  settle(AFTER_TAP_MS);
  clearSights();
}, { capture: true });

function touch(text) {
  if (answered !== page.prompt) send({ text, prompt: page.prompt });
  answered = page.prompt;
  settle(AFTER_MOVE_MS);
  open({ id: "board" });
}

/** `next.under` is the step of an ask to go back to, if there was one. */
function open(next) {
  const opener = sheet.id === "board" ? document.activeElement : sheet.opener;
  const returning = next.id === "board", leaving = sheet.id === "board";
  sheet = { ...next, opener };
  draw();
  const back = opener?.offsetParent && answered === undefined ? opener : $("turn");
  (returning ? back : $(sheet.id).querySelector("h3, #said")).focus({ preventScroll: true });
  if (leaving && sheet.cards?.length === 1 && $("whisper").checked) speakNow(sheet.cards[0].name);
}

const back = () => open(sheet.under ?? { id: "board" });

// An ask: the card, then whom, then please. A step with only one answer is skipped.

const ask = (card, player, please) => touch(`${player}, ${please ? "please " : ""}may I have ${card.name}`);

const askHow = (card, player, under) => (page.minds_please ? open({ id: "how", cards: [card], player, under }) : ask(card, player, true));

const askWhom = (card) => (page.ask.players.length === 1 ? askHow(card, page.ask.players[0]) : open({ id: "whom", cards: [card] }));

// It is no answer to the prompt, so a move may follow at once.
function enquire(text) {
  send({ text, prompt: page.prompt });
  enquired = true;
  settle(AFTER_MOVE_MS);
  open({ id: "board" });
}

// Drawing

const speaker = (card, ...children) =>
  make("button", { className: "says", label: `Say ${card.name}`, onclick: () => speakNow(card.name) }, ...children, sign("say"));

const largeCard = (card) => (card.name ? speaker(card, picture(card.picture)) : picture(card.picture, "says", "Face down"));

function cardButton(card) {
  const { ghost, lay, wanted, hinted } = card;
  const label = lay ?? (wanted ? `Ask for ${card.name}` : ghost ? `${card.name} (missing)` : card.name);
  const onclick = () => (lay ? touch(lay) : wanted ? askWhom(card) : open({ id: "look", title: card.name, cards: [card] }));
  const className = ["card", ghost && "ghost", lay && "fits", wanted && "wanted", hinted && "hinted"].filter(Boolean).join(" ");
  return make("button", { className, label, onclick, ...(hinted && { title: "The hint" }) }, picture(card.picture));
}

// A tap lays such a card, so it needs a button of its own to say its name.
const heldCard = (card) => (card.lay ? make("span", {}, cardButton(card), speaker(card)) : cardButton(card));

const playable = (groups = []) =>
  groups.map((group) => ({
    ...group,
    cards: group.cards.map((card) => ({
      ...card,
      lay: page.lays?.[card.picture],
      wanted: card.ghost && askable(card),
      hinted: card.picture === page.hinted,
    })),
  }));

function seatButton(seat) {
  const label = [seat.name, seat.words].filter(Boolean).join(": ");
  const onclick = () => open({ id: "look", title: label, cards: seat.families, seat });
  return make("button", { className: seat.awaited ? "seat awaited" : "seat", label, onclick },
    face(seat),
    make("span", { className: "tallies" }, tally("back", seat.cards), tally("star", seat.families.length || null)),
    name(seat.name));
}

function moveButton({ label, text }) {
  const [mark, cover] = [page.signs?.[text], page.covers?.[text]];
  const className = mark === "back" ? "big retreat" : mark || cover ? "big" : "big plain";
  return make("button", { className, onclick: () => touch(text) },
    mark && sign(mark), cover && picture(cover), name(label));
}

function drawSheet() {
  const { id, cards = [], title, seat, player } = sheet;
  for (const node of document.querySelectorAll(".sheet")) node.hidden = node.id !== id;
  $("back").hidden = id === "board" || id === "talk";
  $("play").classList.toggle("reading", id === "talk");
  $("to-talk").setAttribute("aria-label", id === "talk" ? "Close what was said" : "Open what was said");
  fill($("to-talk"), [id === "talk" ? "no" : "list"], sign);
  setSteps(id === "board" ? 0 : sheet.under ? 2 : 1);
  for (const where of ["look", "whom", "how"]) fill($(`${where}-cards`), id === where ? cards : [], largeCard);
  write($("look-title"), id === "look" ? title : "");
  fill($("look-face"), seat ? [seat] : [], face);
  fill($("how-face"), seats().filter((seat) => seat.name === player), face);
  write($("how-title"), id === "how" ? `Ask ${player} for ${called(cards[0])}` : "");
  write($("whom-title"), id === "whom" ? `Who has ${called(cards[0])}?` : "");
  const players = id === "whom" ? seats().filter((seat) => page.ask.players.includes(seat.name)) : [];
  fill($("players"), players.map(({ name, face }) => ({ name, face })), (seat) =>
    make("button", { className: "big", onclick: () => askHow(sheet.cards[0], seat.name, sheet) }, face(seat), name(seat.name)));
}

function draw() {
  const focused = document.activeElement;
  const { scene = {}, buttons = [], more = [], table = [] } = page;
  const own = seats().find((seat) => seat.name === page.own);
  const moves = buttons.filter(({ text }) => !Object.values(page.lays ?? {}).includes(text));
  write($("game"), (document.title = page.game || "The card table"));
  write($("turn"), scene.ending?.heading ?? page.turn ?? "Waiting for the host");
  $("play").classList.toggle("mine", Boolean(own?.awaited && (page.ask || buttons.length)));
  $("play").classList.toggle("between", !scene.seats);
  $("play").classList.toggle("real", Boolean(page.real));
  $("names").hidden = !page.names;
  if (own || !me) for (const id of ["me-face", "leave-face"]) fill($(id), own ? [{ face: own.face }] : [], face);
  $("me").setAttribute("aria-label", `Not me: this is ${me}’s seat`);
  write($("leave-title"), me && `Are you ${me}?`);
  fill($("seats"), seats(), seatButton);
  drawHeaps(scene.heaps);
  drawWolf(scene.wolf);
  drawEnding(scene);
  drawGroups($("hand"), scene.ending ? [] : playable(page.cards), heldCard);
  drawGroups($("rows"), scene.ending ? [] : playable(scene.rows), cardButton);
  $("empty").hidden = Boolean(!$("hand").hidden || !$("rows").hidden || scene.ending);
  fill($("asked"), scene.asked ? [scene.asked] : [], largeCard);
  write($("empty-words"), scene.closed ?? (scene.question || page.note));
  write($("note"), moves.length || !$("empty").hidden || sheet.id !== "board" ? "" : scene.question || page.note);
  fill($("buttons"), moves, moveButton);
  fill($("asides"), more, ({ label, text }) => make("button", { onclick: () => enquire(text) }, label));
  fill($("table"), table, (text) => make("li", {}, text));
  drawSheet();
  fitAll();
  // Moving a node drops its focus; if it has gone altogether, start again from the top.
  if (focused !== document.body) (focused.offsetParent ? focused : $("turn")).focus({ preventScroll: true });
}

function fitAll() {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  fit($("turn"), "--size", 0.8 * rem, 1.45 * rem);
  fitCards($("hand"), 24, 84);
  fitCards($("rows"), 24, 60);
  fit($("look-cards"), "--card", 40, 190);
}

function log(fresh, first) {
  const said = $("said"), told = lines.at(-1)?.id ?? Infinity;
  const reading = sheet.id === "talk" && said.scrollHeight - said.scrollTop - said.clientHeight > 30;
  // A socket's first news has the whole backlog, and a resumed game numbers its lines afresh.
  lines = (first ? fresh : [...lines, ...fresh]).slice(-BACKLOG);
  fill(said, lines, (line) => make("p", {}, line.private && make("b", {}, "For you: "), line.text));
  for (const line of fresh) if (line.private && $("whisper").checked && (!first || line.id > told)) speak(line.text);
  turnTo("play"); // Only now, so that after a reload the old lines are not announced as new.
  if (!reading) follow();
  if (!fresh.length) return;
  // The answer to something in "More" opens the log only if it needs the room.
  if (enquired && sheet.id === "board" && said.lastElementChild.offsetHeight > said.clientHeight) open({ id: "talk" });
  enquired = false;
}

// To the end, or else to the start of a last line that is too long to show whole.
const follow = () => ($("said").scrollTop = $("said").lastElementChild?.offsetTop ?? 0);

function stage({ kind, from, to }) {
  const large = kind === "family" || kind === "wolf" || (kind === "pass" && to && [from, to].includes(page.own));
  if (large) buzz(kind);
  return $(large && !page.scene.ending ? "large-sight" : "small-sight");
}

export function show(news, first) {
  const was = me, before = page, wasMine = $("play").classList.contains("mine");
  [me, page] = [news.seat, news.page];
  const asking = ["whom", "how"].includes(sheet.id);
  const stands = asking
    ? askable(sheet.cards[0]) && (!sheet.player || page.ask.players.includes(sheet.player))
    : page.prompt === before.prompt || !(page.ask || page.buttons?.length);
  if (!stands || page.scene?.closed) sheet = { id: "board" };
  if (first || JSON.stringify([me, page]) !== JSON.stringify([was, before])) draw();
  log(news.lines, first);
  $("said").classList.toggle("covered", Boolean(page.scene?.spelling));
  if (sheet.id === "talk" && page.hinted && page.hinted !== before.hinted) back(); // The log would cover its card.
  if (!wasMine && $("play").classList.contains("mine")) buzz("turn");
  showSights(page.scene ?? {}, first, stage);
  if (!first && page.scene?.ending && !before.scene?.ending) buzz("win");
}

export const hadSeat = () => Boolean(page.own);

export function forget() {
  [me, page, lines, sheet] = [undefined, {}, [], { id: "board" }];
  hush();
  clearSights();
  draw();
  $("said").replaceChildren();
  $("whisper").checked = false;
}

onBack(back);
$("back").onclick = $("stay").onclick = back;
$("me").onclick = () => open({ id: "leave" });
$("to-more").onclick = () => open({ id: sheet.id === "more" ? "board" : "more" });
$("please").onclick = () => ask(sheet.cards[0], sheet.player, true);
$("no-please").onclick = () => ask(sheet.cards[0], sheet.player, false);
$("hush").onclick = hush;
$("read").onclick = () => speakNow(page.reading || "No cards.");
$("whisper").onchange = () => ($("whisper").checked ? speak("I shall read your private lines.") : hush());
$("to-talk").onclick = () => open({ id: sheet.id === "talk" ? "board" : "talk" });
$("said").onclick = () => sheet.id === "talk" || open({ id: "talk" });
$("names").onsubmit = (event) => {
  event.preventDefault();
  const text = $("typed").value.replace(/\s+/g, " ").trim();
  if (text) touch(text);
  $("names").reset();
};
addEventListener("keydown", ({ key }) => key === "Escape" && sheet.id !== "board" && back());
new ResizeObserver(fitAll).observe($("stage"));
new ResizeObserver(follow).observe($("said"));
