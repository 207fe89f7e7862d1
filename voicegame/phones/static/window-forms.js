// What is filled in on the host's own screen: the players, a list of the table's own, and the pack to print.
import { $, fill, make, notice, picture, write } from "/common.js";
import { name } from "/scene.js";

const LONGEST_NAME = 30, MOST_PEOPLE = 32, MOST_BYTES = 100001, TYPING_MS = 400;
let send, page, form, typing, fromFile = false;

export function onSend(sender) {
  send = sender;
}

// The players

const rows = () => [...$("names").children];

function addPerson([called, chosen] = ["", null]) {
  const free = (from) => {
    const order = Array.from({ length: form.faces }, (_, n) => (from + n) % form.faces);
    return order.find((n) => !rows().some((row) => row.face === n)) ?? order[0];
  };
  const place = rows().length + 1, row = make("li");
  const button = make("button", { type: "button", label: `Change player ${place}’s face`, onclick: () => wear(free(row.face + 1)) });
  const wear = (n) => button.replaceChildren(picture(`face-${(row.face = n)}`));
  const input = make("input", { value: called, maxLength: LONGEST_NAME, autocomplete: "off", placeholder: "Name", label: `Player ${place}’s name` });
  wear(chosen ?? free(0));
  row.append(button, input);
  $("names").append(row);
  $("another").disabled = place >= MOST_PEOPLE;
  return input;
}

function drawPeople() {
  const fresh = page.form && !form;
  form = page.form;
  $("people").hidden = !form;
  if (!fresh) return;
  $("names").replaceChildren();
  for (const person of form.people) addPerson(person);
  while (rows().length < 4) addPerson();
  const counts = Array.from({ length: form.most_bots + 1 }, (_, n) => new Option(n || "None", n));
  $("bots").replaceChildren(new Option("If needed", ""), ...counts);
  $("bots-label").hidden = !form.most_bots;
  $("length-label").hidden = !form.lengths;
  $("length").value = "";
}

$("another").onclick = () => addPerson().focus();
$("people").onsubmit = (event) => {
  event.preventDefault();
  const faces = rows().map((row) => [row.lastChild.value.trim(), row.face]).filter(([called]) => called);
  if (!faces.length) return notice("Type at least one name.");
  send({ type: "people", faces, bots: $("bots").value ? Number($("bots").value) : null, length: $("length").value || null });
};

// A list. The host reads it, so a file goes as it is, whatever program saved it.

function sendList(blob, use = false) {
  const reader = new FileReader();
  const without = [...$("list-names").querySelectorAll("input:not(:checked)")].map((box) => box.value);
  reader.onload = () => send({ type: "ownlist", game: $("list-game").value, data: reader.result.split(",")[1] ?? "", without, use });
  reader.readAsDataURL(blob.slice(0, MOST_BYTES));
}

const typed = () => new Blob([$("list-text").value]);
const readAgain = () => $("list-text").value.trim() && sendList(typed());

function drawList() {
  const { text, account = [], names = [] } = page.list ?? {};
  $("to-list").hidden = !page.choosing;
  if (!page.choosing) $("list").close();
  if (fromFile && text && text !== $("list-text").value) [$("list-text").value, fromFile] = [text, false];
  write($("list-account"), account.join(" "));
  fill($("list-names"), names, (word) =>
    make("label", {}, make("input", { type: "checkbox", checked: true, value: word, onchange: readAgain }), word));
  $("list-use").disabled = !names.length;
}

$("to-list").onclick = () => $("list").showModal();
$("list-game").onchange = readAgain;
$("list-use").onclick = () => sendList(typed(), true);
$("list-text").oninput = () => {
  fromFile = false;
  clearTimeout(typing);
  typing = setTimeout(readAgain, TYPING_MS);
};
$("list-file").onchange = ({ target }) => (fromFile = target.files.length > 0) && sendList(target.files[0]);

// A pack to print

function drawPacks() {
  const query = [`paper=${$("paper").value}`, ...["backs", "large"].filter((id) => $(id).checked)].join("&");
  const links = (page.games ?? []).map((game) => ({ ...game, href: `${page.pictures}${game.name}.pdf?${query}` }));
  fill($("packs"), links, (game) => make("a", { className: "choice", href: game.href, download: "" }, picture(`game-${game.name}`), name(game.title)));
}

$("to-print").onclick = () => $("print").showModal();
$("print").onchange = drawPacks;
if (/-(US|CA)$/.test(navigator.language)) $("paper").value = "letter";

export function drawForms(latest) {
  page = latest;
  fill($("list-game"), page.games ?? [], ({ title, name, spelt }) => new Option(title, name, spelt, spelt));
  drawPeople();
  drawList();
  drawPacks();
  $("practice").hidden = !page.practice;
  $("practice").href = `data:text/plain;charset=utf-8,${encodeURIComponent(page.practice ?? "")}`;
}
