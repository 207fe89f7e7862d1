// What both pages need. Plain HTTP is not a secure context: use nothing that needs one. All text goes in as text.
const SILENCE_MS = 25000;
export const LOST = "The host is out of reach. Trying again…", ELSEWHERE = 4409;
export const $ = (id) => document.getElementById(id);

// Drawing. What has not changed is left alone, so focus and a screen reader's place survive.

export function make(tag, { label, ...properties } = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  if (label) node.setAttribute("aria-label", label);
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
 * socket's first. `onRefusal` gets a close that trying again would not cure.
 */
export function line(path, { hello, onNews, onRefusal, onAny }) {
  let socket, retry, closed;

  function openIn(ms) {
    clearTimeout(retry);
    retry = setTimeout(open, ms);
  }

  // A socket that slept may look open and be dead, so waking always makes a new one.
  function open() {
    clearTimeout(retry);
    if (socket) Object.assign(socket, { onmessage: null, onclose: null }).close();
    const greeting = hello();
    if (!greeting) return;
    let first = true;
    socket = new WebSocket(`ws://${location.host}${path}`);
    openIn(5000);
    socket.onopen = () => socket.send(JSON.stringify(greeting));
    socket.onmessage = ({ data }) => {
      const news = JSON.parse(data);
      openIn(SILENCE_MS);
      if (news.notice || $("notice").textContent === LOST) notice(news.notice);
      onAny?.(news);
      if (!news.page) return;
      closed = news.page.scene?.closed;
      hang(news.page.pictures);
      onNews(news, first);
      first = false;
    };
    socket.onclose = (event) => {
      clearTimeout(retry);
      if (event.code >= 4000) return onRefusal(event);
      if (!closed) notice(LOST);
      openIn(closed ? 2000 : 1000);
    };
  }

  function send(message) {
    const ready = socket?.readyState === WebSocket.OPEN;
    notice(ready ? "" : LOST);
    if (ready) socket.send(JSON.stringify(message));
  }

  document.onvisibilitychange = () => document.hidden || open();
  for (const event of ["online", "hashchange"]) addEventListener(event, open);
  return { open, send };
}
