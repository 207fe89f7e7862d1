// What both pages need. Plain HTTP is not a secure context: use nothing that needs one. All text goes in as text.
const OPEN_WITHIN_MS = 5000, SILENCE_MS = 25000, TOO_MANY_GUESSES = 4429;
const POLLING = "The quick link to the host would not open, so this page is using a slower one.";
export const LOST = "The host is out of reach. Trying again…", ELSEWHERE = 4409;
export const $ = (id) => document.getElementById(id);

// Drawing. What has not changed is left alone, so focus and a screen reader's place survive.

export function make(tag, { label, role, ...properties } = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  if (label) node.setAttribute("aria-label", label);
  if (role) node.setAttribute("role", role);
  node.append(...children.filter(Boolean));
  return node;
}

export function write(node, text = "") {
  if (node.textContent !== text) node.textContent = text;
}

export function fill(parent, items, create, { key = JSON.stringify, update } = {}) {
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

/** Sets a length on the box, as large as lets its contents fit. Below `least`, the box scrolls. */
export function fit(box, property, least, most) {
  if (!box.clientHeight) return;
  const top = box.scrollTop;
  const fits = (size) => {
    box.style.setProperty(property, `${size}px`);
    return box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth;
  };
  let [low, high] = [Math.round(least), Math.round(most)];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    [low, high] = fits(middle) ? [middle, high] : [low, middle - 1];
  }
  fits(low);
  box.scrollTop = top;
  return low;
}

// Pictures. The host's are drawn from the pack in play; signs are the pages' own.

let gallery = "";

export function hang(path = gallery) {
  if (path === gallery) return;
  gallery = path;
  for (const image of document.images) if (image.picture) image.src = gallery + image.picture;
}

export function repaint(image, name) {
  if (image.picture !== name) Object.assign(image, { picture: name, src: gallery + name });
}

const image = (properties) => make("img", { alt: "", draggable: false, ...properties });
export const picture = (name, className = "", alt = "") => image({ src: gallery + name, picture: name, className, alt });
export const sign = (name) => image({ src: `/signs.svg#${name}`, className: "sign" });

let fading;

export function notice(text = "") {
  write($("notice"), text);
  clearTimeout(fading);
  if (text !== LOST) fading = setTimeout(() => write($("notice")), 8000);
}

export function turnTo(screen) {
  if (!$(screen).hidden) return;
  for (const node of document.querySelectorAll(".screen")) node.hidden = node.id !== screen;
  document.body.dataset.screen = screen;
  $(screen).querySelector("h2").focus();
}

// The code lives after the # of the address, where the QR code puts it.

export const code = () => location.hash.slice(1);

export function onCode(then) {
  $("door").onsubmit = (event) => {
    event.preventDefault();
    history.replaceState(null, "", `#${$("code").value.replace(/\D/g, "") || 0}`);
    notice();
    then();
  };
}

/** Keeps in touch with the host, and returns `send` and `open`.
 *
 * `hello()` is the first message, or nothing if there is no call to make. `onNews` is told whether this is the
 * call's first. `onAny` gets every message. `onRefusal` gets a close that trying again would not cure.
 * `plain` has the paths to `poll` and `touch` by, should the socket not open.
 */
export function line(path, { hello, onNews, onRefusal, onAny, plain }) {
  let call, timer, closed, first, polling, explained;

  function after(ms, act) {
    clearTimeout(timer);
    timer = setTimeout(act, ms);
  }

  function hangUp() {
    clearTimeout(timer);
    call?.end();
    call = undefined;
  }

  // A call that slept may look open and be dead, so waking always makes a new one.
  function open() {
    hangUp();
    const greeting = hello();
    first = true;
    if (greeting) call = (polling ? byRequests : bySocket)(greeting);
  }

  function receive(news) {
    after(SILENCE_MS, open);
    if (news.notice || $("notice").textContent === LOST) notice(news.notice);
    onAny?.(news);
    if (!news.page) return;
    closed = news.page.scene?.closed;
    hang(news.page.pictures);
    onNews(news, first);
    first = false;
  }

  function lost() {
    hangUp();
    polling = false;
    if (!closed) notice(LOST);
    after(closed ? 2000 : 1000, open);
  }

  function refused(why) {
    hangUp();
    onRefusal(why);
  }

  function bySocket(greeting) {
    const socket = new WebSocket(`ws://${location.host}${path}`);
    let opened = false;
    const failed = () => {
      if (opened || !plain) return lost();
      polling = true;
      open();
    };
    after(OPEN_WITHIN_MS, failed);
    socket.onopen = () => {
      opened = explained = true; // Sockets work here, so a later failure is only the host coming and going.
      socket.send(JSON.stringify(greeting));
    };
    socket.onmessage = ({ data }) => receive(JSON.parse(data));
    socket.onclose = (event) => (event.code >= 4000 ? refused(event) : failed());
    return {
      send: (message) => (socket.readyState === WebSocket.OPEN ? socket.send(JSON.stringify(message)) : notice(LOST)),
      end: () => Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close(),
    };
  }

  function byRequests(greeting) {
    const ending = new AbortController(), { signal } = ending;

    async function post(to, fields) {
      try {
        const reply = await fetch(to, { method: "POST", body: JSON.stringify({ ...greeting, ...fields }), signal });
        return reply.ok ? { news: await reply.json() } : { code: 4000 + reply.status, reason: await reply.text() };
      } catch {
        return {};
      }
    }

    async function poll(seen, told) {
      const { news, code, reason } = await post(plain.poll, { seen, told });
      if (signal.aborted) return;
      // A screen gives the code with every request, and someone else's wrong guesses must not send it away.
      if (code === TOO_MANY_GUESSES && !$("play").hidden) return after(1000, open);
      if (!news) return code ? refused({ code, reason }) : lost();
      if (!explained) notice(POLLING);
      explained = true;
      poll(news.seen ?? seen, news.lines?.at(-1)?.id ?? told);
      receive(news);
    }

    after(OPEN_WITHIN_MS, lost);
    poll();
    return {
      async send(message) {
        const { news } = await post(plain.touch, message);
        if (!signal.aborted && (!news || news.notice)) notice(news?.notice ?? LOST);
      },
      end: () => ending.abort(),
    };
  }

  function send(message) {
    notice(call ? "" : LOST);
    call?.send(message);
  }

  document.onvisibilitychange = () => document.hidden || open();
  for (const event of ["online", "hashchange"]) addEventListener(event, open);
  return { open, send };
}
