// Plain HTTP is not a secure context: use nothing here that needs one. All text goes in as text.
const NO_SEAT = 4401, ELSEWHERE = 4409, BACKLOG = 50, SILENCE_MS = 25000;
const LOST = "The host is out of reach. Trying again…";
const $ = (id) => document.getElementById(id);

let token = stored(), page = {}, told = 0, socket, retry, looking, fading;

function stored(value) {
  try {
    if (value !== undefined) localStorage.token = value;
    return localStorage.token;
  } catch {
    return value; // Storage is blocked: the seat lasts until a reload.
  }
}

// Drawing. What has not changed is left alone, so focus, choices and a screen reader's place survive.

function make(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

function fill(parent, items, create, { key = JSON.stringify, update } = {}) {
  const spare = [...parent.children];
  const nodes = items.map((item) => {
    const at = spare.findIndex((node) => node.key === key(item));
    const node = at < 0 ? Object.assign(create(item), { key: key(item) }) : spare.splice(at, 1)[0];
    update?.(node, item);
    return node;
  });
  spare.forEach((node) => node.remove());
  nodes.forEach((node, at) => parent.children[at] === node || parent.insertBefore(node, parent.children[at]));
}

function fillFamilies(parent, families, create, createCard) {
  fill(parent, families, ({ family }) => create(family), {
    key: ({ family }) => family,
    update: (node, { cards }) => fill(node.lastChild, cards, createCard),
  });
}

function notice(text) {
  write($("notice"), text);
  clearTimeout(fading);
  if (text !== LOST) fading = setTimeout(() => write($("notice"), ""), 8000);
}

function turnTo(screen) {
  if (!$(screen).hidden) return;
  for (const node of document.querySelectorAll(".screen")) node.hidden = node.id !== screen;
  $(screen).querySelector("h2").focus();
}

const item = (text) => make("li", {}, text);
const button = (className) => ({ label, text }) => make("button", { className, onclick: () => touch(text) }, label);
const choice = (name) => (value) =>
  make("label", { className: "choice" }, make("input", { type: "radio", name, value }), value);

function draw(seat) {
  const focused = document.activeElement;
  const { game, turn, hand = [], table = [], buttons = [], more = [], ask } = page;
  write($("game"), (document.title = game || "The card table"));
  write($("seat"), seat ? `${seat}’s seat` : "");
  write($("turn"), turn || "Waiting for the host");
  fill($("buttons"), buttons, button("move"));
  fill($("more"), more, button(""));
  fill($("table"), table, item);
  fillFamilies($("hand"), hand, (family) => make("div", {}, make("h3", {}, family), make("ul")), item);
  $("more").parentNode.hidden = !more.length;
  $("table").parentNode.hidden = !table.length;
  $("ask").hidden = $("to-ask").hidden = !ask;
  if (ask) {
    const group = (family) => make("fieldset", {}, make("legend", {}, family), make("div", { className: "choices" }));
    fillFamilies($("wanted"), ask.families, group, choice("card"));
    fill($("players"), ask.players, choice("player"));
    if (ask.players.length === 1) $("players").querySelector("input").checked = true;
    preview();
  }
  // Moving a node drops its focus; if it has gone altogether, start again from the top.
  if (focused !== document.body) (focused.offsetParent ? focused : $("turn")).focus({ preventScroll: true });
}

function log(lines) {
  const said = $("said"), following = said.scrollHeight - said.scrollTop - said.clientHeight < 30;
  for (const line of lines.filter(({ id }) => id > told)) {
    told = line.id;
    said.append(make("p", {}, line.private ? make("b", {}, "For you: ") : "", line.text));
    if (line.private && $("whisper").checked) speak(line.text);
  }
  while (said.children.length > BACKLOG) said.firstChild.remove();
  turnTo("play"); // Only now, so that after a reload the old lines are not announced as new.
  if (following) said.scrollTop = said.scrollHeight;
}

// Moves

const chosen = (name) => $("ask").querySelector(`[name=${name}]:checked`)?.value;
const sentence = () =>
  `${chosen("player") ?? "…"}, ${$("please").checked ? "please " : ""}may I have ${chosen("card") ?? "…"}`;
const preview = () => write($("sentence"), `“${sentence()}?”`);

function touch(text) {
  const open = socket?.readyState === WebSocket.OPEN;
  notice(open ? "" : LOST);
  if (open) {
    socket.send(JSON.stringify({ text, prompt: page.prompt }));
    scrollTo(0, 0); // The answer comes at the top.
  }
  return open;
}

$("to-ask").onclick = () => {
  $("which").focus();
  $("which").scrollIntoView();
};
$("ask").onchange = preview;
$("ask").onsubmit = (event) => {
  event.preventDefault();
  if (!chosen("card")) return notice("Choose a card first.");
  if (!chosen("player")) return notice("Choose whom to ask.");
  if (!touch(sentence())) return;
  $("ask").reset();
  $("turn").focus({ preventScroll: true });
  preview();
};

// Speech. A voice that is not local would send the hand to its maker's server.

const localVoices = () => window.speechSynthesis?.getVoices().filter((voice) => voice.localService) ?? [];
const hush = () => window.speechSynthesis?.cancel();

function speak(text) {
  const english = (pattern) => localVoices().find(({ lang }) => pattern.test(lang));
  const voice = english(/^en.GB/i) ?? english(/^en/i) ?? localVoices()[0];
  if (!voice) return notice("This phone has no voice of its own. Its screen reader can read the page.");
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
}

localVoices(); // Asking starts them loading.
$("hush").onclick = hush;
$("read").onclick = () => {
  hush();
  speak(page.reading || "No cards.");
};
$("whisper").onchange = () => ($("whisper").checked ? speak("I shall read your private lines.") : hush());

// Joining. The code lives after the # of the address, where the QR code puts it.

async function post(path, fields) {
  const body = JSON.stringify({ code: location.hash.slice(1), ...fields });
  const reply = await fetch(path, { method: "POST", body }).catch(() => null);
  if (reply?.ok) return reply.json();
  notice(reply ? await reply.text() : "The host is out of reach. Is this phone on the same Wi-Fi?");
}

async function lookForSeats() {
  const reply = location.hash && (await post("seats"));
  clearTimeout(looking);
  if (token) return;
  if (!reply) return turnTo("door");
  if (!$("door").hidden) notice("");
  fill($("seats"), reply.seats, ({ name, taken }) =>
    make("button", { className: "move", disabled: taken, onclick: () => sit(name) }, taken ? `${name} (taken)` : name));
  turnTo("pick");
  looking = setTimeout(lookForSeats, 2000);
}

async function sit(seat) {
  if ($("seats").inert) return; // A double tap must not take two seats.
  $("seats").inert = true;
  notice("");
  const reply = await post("join", { seat });
  $("seats").inert = Boolean(reply);
  if (reply) token = stored(reply.token);
  resume();
}

function leave() {
  if (stored() === token) stored(""); // Unless another tab has joined since.
  [token, page, told] = [stored(), {}, 0];
  hush();
  draw();
  for (const id of ["said", "wanted", "players"]) $(id).replaceChildren();
  $("seats").inert = $("whisper").checked = $("please").checked = false;
  resume();
}

$("door").onsubmit = (event) => {
  event.preventDefault();
  history.replaceState(null, "", `#${$("code").value.replace(/\D/g, "") || 0}`);
  notice("");
  lookForSeats();
};

// Staying in touch. A socket that slept may look open and be dead, so waking always makes a new one.

function resumeIn(ms) {
  clearTimeout(retry);
  retry = setTimeout(resume, ms);
}

function resume() {
  clearTimeout(retry);
  if (socket) Object.assign(socket, { onmessage: null, onclose: null }).close();
  if (!token) return lookForSeats();
  socket = new WebSocket(`ws://${location.host}/live`);
  resumeIn(5000);
  socket.onopen = () => socket.send(JSON.stringify({ token }));
  socket.onmessage = ({ data }) => {
    const news = JSON.parse(data);
    resumeIn(SILENCE_MS);
    if (news.notice || $("notice").textContent === LOST) notice(news.notice ?? "");
    if (!news.page) return;
    page = news.page;
    draw(news.seat);
    log(news.lines);
  };
  socket.onclose = ({ code }) => {
    clearTimeout(retry);
    if (code === ELSEWHERE) return notice("Your seat is open in other tabs. Reload to play here.");
    if (code !== NO_SEAT) {
      notice(LOST);
      return resumeIn(1000);
    }
    notice($("play").hidden ? "" : "Your seat has been freed.");
    leave();
  };
}

document.onvisibilitychange = () => document.hidden || resume();
for (const event of ["online", "hashchange"]) addEventListener(event, resume);
resume();
