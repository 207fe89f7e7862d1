// The table's screen on the host's own computer, where it also takes clicks.
import { $, code, fill, line, make, picture, sign, turnTo, write } from "/common.js";
import { face, name } from "/scene.js";
import { card, fitAll, showTable } from "/table.js";
import { drawForms, onSend } from "/window-forms.js";

const DOUBLE_CLICK_MS = 450; // its second half would land on whatever the first brought up
const PICK_WITHIN_MS = 20000; // after which a hand that was left showing is put away
const BARS = 5;

let page = {}, looking = false, hiding, clickedAt = 0;

const host = line("/live", {
  hello: () => ({ token: sessionStorage.token }),
  onNews(news, first) {
    const before = page;
    page = news.page;
    if (before.prompt !== page.prompt) $("asking").close();
    if (looking && (first || before.peek !== page.peek)) look(false);
    draw(first);
  },
  onAny({ level }) {
    if (level !== undefined) [...$("meter").children].forEach((bar, n) => bar.classList.toggle("lit", n < level));
  },
  onRefusal: () => turnTo("uninvited"),
});

function once(act) {
  return ({ detail, timeStamp }) => {
    if (detail > 1 && timeStamp - clickedAt < DOUBLE_CLICK_MS) return;
    clickedAt = timeStamp;
    act();
  };
}

const move = (text) => host.send({ type: "move", text, prompt: page.prompt });
const answer = (text) => host.send({ type: "command", text, prompt: page.prompt });

// A secret hand is sent only while it is being looked at.

function look(how) {
  clearTimeout(hiding);
  if (how === "picking") hiding = setTimeout(() => look(false), PICK_WITHIN_MS);
  if (looking === how) return;
  looking = how;
  host.send({ type: "peek", looking: Boolean(how) });
  draw();
}

const letGo = (how) => looking === how && look(false);
const isHoldKey = ({ key, target }) => key === " " && page.peek && (target === $("hold") || !target.closest("button, dialog"));

$("hold").onpointerdown = () => look("holding");
$("pick").onclick = () => look(looking ? false : "picking");
for (const event of ["pointerup", "pointercancel"]) addEventListener(event, () => letGo("holding"));
addEventListener("keydown", (event) => isHoldKey(event) && (event.preventDefault(), event.repeat || look("space")));
addEventListener("keyup", ({ key }) => key === " " && letGo("space"));
addEventListener("blur", () => look(false));

// An ask: the card, then whom, then please. A step with only one answer is skipped.

function step(title, choices) {
  write($("asking-title"), title);
  $("asking-choices").replaceChildren(...choices.map(([mark, label, act]) =>
    make("button", { className: "choice", onclick: once(act) }, mark, name(label))));
  if (!$("asking").open) $("asking").showModal();
  $("asking-choices").firstChild.focus();
}

function askFor(wanted) {
  const { ask, minds_please } = page.own;
  const say = (player, please) => {
    $("asking").close();
    move(`${player}, ${please ? "please " : ""}may I have ${wanted.name}`);
  };
  const how = (player) =>
    minds_please
      ? step(`Ask ${player} for ${wanted.called}`, [
          [sign("please"), "Please", () => say(player, true)],
          [sign("grab"), "No please", () => say(player, false)],
        ])
      : say(player, true);
  const players = page.scene.seats.filter((seat) => ask.players.includes(seat.name));
  look(false);
  $("asking-card").replaceChildren(picture(wanted.picture));
  if (players.length === 1) return how(players[0].name);
  step(`Who has ${wanted.called}?`, players.map((seat) => [face(seat), seat.name, () => how(seat.name)]));
}

// Drawing

function playable(groups, own) {
  const asked = own?.ask?.families.flatMap(({ cards }) => cards) ?? [];
  const marked = (one) => ({
    ...one,
    lay: own?.lays[one.picture],
    wanted: one.ghost && asked.includes(one.name),
    hinted: one.picture === own?.hinted,
  });
  return groups.map((group) => ({ ...group, cards: group.cards.map(marked) }));
}

function cardToClick(one) {
  if (!one.lay && !one.wanted) return card(one);
  const className = ["card", one.ghost && "ghost", one.lay ? "fits" : "wanted", one.hinted && "hinted"].filter(Boolean).join(" ");
  const onclick = once(() => (one.lay ? move(one.lay) : askFor(one)));
  return make("button", { className, label: one.lay ?? `Ask for ${one.name}`, onclick }, picture(one.picture));
}

function choice({ text, sign: mark, picture: cover, robots, about }) {
  const crowd = robots && make("span", { className: "robots" }, ...Array.from({ length: robots }, (_, n) => picture(`robot-${n}`)));
  return make("button", { className: "choice", onclick: once(() => (page.moves ? move : answer)(text)) },
    mark && sign(mark), cover && picture(cover), crowd, robots === 0 && sign("no"), name(text), about && make("small", {}, about));
}

const control = ({ text, sign: mark }) =>
  make("button", { onclick: () => host.send({ type: "command", text }) }, sign(mark), text);

function draw(first = false) {
  const { scene = {}, buttons = [], controls = [], microphone = {}, peek } = page;
  const own = peek && !looking ? null : page.own;
  const hand = scene.ending ? [] : playable(own?.cards ?? [], own);
  $("play").classList.toggle("setting-up", !scene.seats);
  $("play").classList.toggle("holding", hand.length > 0 && !scene.rows?.length);
  $("peek").hidden = !peek;
  write($("peek-words"), peek ?? "");
  write($("pick-words"), looking === "picking" ? "Hide my cards" : "Pick a card");
  write($("told"), own?.told);
  fill($("buttons"), buttons, choice);
  fill($("controls"), controls, control);
  $("bar").hidden = Boolean(scene.closed);
  $("microphone").classList.toggle("trouble", !microphone.working);
  fill($("microphone-sign"), [microphone.working ? "mic" : "mic-off"], sign);
  write($("microphone-words"), microphone.words);
  drawForms(page);
  showTable({ ...page, hand, scene: { ...scene, rows: playable(scene.rows ?? [], own) } }, first, cardToClick);
}

// The key in the address works once, so it is changed for a token that lasts as long as this tab.
async function enter() {
  const key = code();
  history.replaceState(null, "", "/");
  const reply = key && (await fetch("/enter", { method: "POST", body: JSON.stringify({ key }) }).catch(() => null));
  if (reply?.ok) sessionStorage.token = (await reply.json()).token;
  host.open();
}

$("meter").append(...Array.from({ length: BARS }, () => make("i")));
new ResizeObserver(fitAll).observe($("hand"));
onSend(host.send);
enter();
