// Gives each step away from the cards an entry in the browser's history, so that its Back button undoes one step.
let steps = 0, unwinding = false, goBack;

const entries = () => history.state?.steps ?? 0;

export function onBack(act) {
  goBack = act;
}

export function setSteps(count) {
  steps = count;
  if (unwinding) return; // The history moves in its own time, and calls again when it has.
  while (entries() < steps) history.pushState({ steps: entries() + 1 }, "");
  unwinding = entries() > steps;
  if (unwinding) history.go(steps - entries());
}

addEventListener("popstate", () => {
  const pressed = !unwinding && entries() < steps;
  unwinding = false;
  if (pressed) goBack();
  else setSteps(steps);
});
