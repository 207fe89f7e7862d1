// The phone's own voice. One that is not local would send the hand to its maker's server, so it is never chosen.
// That is no guarantee: Android calls every voice local, even one that is not installed.
import { notice } from "/common.js";

const HUSHED = ["canceled", "interrupted"];

const localVoices = () => window.speechSynthesis?.getVoices().filter((voice) => voice.localService) ?? [];
export const hush = () => window.speechSynthesis?.cancel();

export function speak(text) {
  const english = (pattern) => localVoices().find(({ lang }) => pattern.test(lang));
  const voice = english(/^en.GB/i) ?? english(/^en/i) ?? localVoices()[0];
  if (!voice) return notice("This phone has no voice of its own. Its screen reader can read the page.");
  const onerror = ({ error }) => HUSHED.includes(error) || notice("This phone could not speak. Its voice may need installing.");
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang, onerror }));
}

export function speakNow(text) {
  hush();
  speak(text);
}

localVoices(); // Asking starts them loading.
