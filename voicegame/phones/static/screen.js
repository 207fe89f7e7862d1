// The table's screen. It is sent only what is public, and sends nothing but the code.
import { ELSEWHERE, code, line, notice, onCode, turnTo } from "/common.js";
import { showTable } from "/table.js";

const WRONG_CODE = 4403;
let admitted;

const host = line("/table/live", {
  hello: () => (code() ? { code: code() } : turnTo("door")),
  plain: { poll: "/table/poll" },
  onNews({ page }, first) {
    admitted = code();
    showTable(page, first);
  },
  onRefusal({ code: why, reason }) {
    if (why === ELSEWHERE) return notice("Too many screens are open. Reload to watch here.");
    notice(why === WRONG_CODE && admitted === code() ? "This is a new table. Please type its code." : reason);
    admitted = undefined;
    turnTo("door");
  },
});

onCode(host.open);
host.open();
