// A phone: taking a seat, keeping it, and giving it up. play.js draws the game.
import { $, ELSEWHERE, code, fill, hang, line, make, notice, onCode, picture, sign, turnTo, write } from "/common.js";
import { name } from "/scene.js";
import { forget, hadSeat, onTouch, show } from "/play.js";

const NEW_TABLE = "This is a new table. Scan its square, or type its code.";
let token = stored(), looking, admitted;

function stored(value) {
  try {
    if (value !== undefined) localStorage.token = value;
    return localStorage.token;
  } catch {
    return value; // Storage is blocked: the seat lasts until a reload.
  }
}

const host = line("/live", {
  hello: () => (token ? { token } : void lookForSeats()),
  plain: { poll: "/poll", touch: "/touch" },
  onNews: show,
  onRefusal({ code: why }) {
    if (why === ELSEWHERE) return notice("Your seat is open in other tabs. Reload to play here.");
    notice($("play").hidden ? "" : hadSeat() ? "Your seat has been freed." : "Now pick your seat.");
    admitted = code();
    standUp();
  },
});

const post = (path, fields) =>
  fetch(path, { method: "POST", body: JSON.stringify({ code: code(), ...fields }) }).catch(() => null);
const trouble = async (reply) => (reply ? reply.text() : "The host is out of reach. Is this phone on the same Wi-Fi?");

async function lookForSeats() {
  if (!code()) return turnTo("door");
  const reply = await post("/seats"), found = reply?.ok && (await reply.json());
  clearTimeout(looking);
  if (token) return;
  if (found || !reply) looking = setTimeout(lookForSeats, 2000);
  if (!found) {
    // A code that once let this phone in was not mistyped.
    notice(reply?.status === 403 && admitted === code() ? NEW_TABLE : await trouble(reply));
    admitted = reply ? undefined : admitted;
    return turnTo("door");
  }
  if (!$("door").hidden) notice();
  admitted = code();
  hang(found.pictures);
  const seats = found.seats.map((seat) => ({ ...seat, face: found.faces?.[seat.name] }));
  const dealt = seats.some((seat) => seat.face); // Until then, there are only places from which to help choose.
  write($("pick-title"), dealt ? "Which seat is yours?" : "Do come in");
  write($("pick-help"), dealt ? "If yours is taken or missing, tell the host." : "You will pick your seat when the game begins.");
  fill($("free"), seats, (seat) =>
    make("button", { className: "big", disabled: seat.taken, onclick: () => sit(seat.name) },
      seat.face ? picture(seat.face) : sign("phones"), name(seat.taken ? `${seat.name} (taken)` : seat.name)));
  $("to-table").hash = code();
  turnTo("pick");
}

async function sit(seat) {
  if ($("free").inert) return; // However slow the host, two taps must not take two seats.
  $("free").inert = true;
  notice();
  const reply = await post("/join", { seat });
  if (reply?.ok) token = stored((await reply.json()).token);
  else notice(await trouble(reply));
  $("free").inert = Boolean(token);
  host.open();
}

function standUp() {
  if (stored() === token) stored(""); // Unless another tab has joined since.
  token = stored();
  forget();
  $("free").inert = false;
  host.open();
}

$("give-up").onclick = async () => {
  const reply = await post("/leave", { token });
  if (!reply) notice(await trouble(reply));
};

onTouch(host.send);
onCode(host.open);
host.open();
