// Keys and text. Text goes through a real field, because phone keyboards garble key events.
/* exported watchKeyboard */
"use strict";

/** @type {Record<string, Key>} */
const NAMED_KEYS = {
  ArrowUp: "Up", ArrowDown: "Down", ArrowLeft: "Left", ArrowRight: "Right", Home: "Home", End: "End",
  PageUp: "PageUp", PageDown: "PageDown", Enter: "Enter", Escape: "Esc", Tab: "Tab", Delete: "Delete",
};
/** The letters that edit a line with Ctrl. The others stay the browser's. */
const CTRL_KEYS = ["a", "e", "k", "u"];
/** No more than 4 KiB, however it is encoded. */
const LONGEST_PASTE = 680;

/**
 * @param {HTMLInputElement} field
 * @param {Send} send
 * @returns {(key: Key) => void} Presses a key.
 */
function watchKeyboard(field, send) {
  /** What the game has been sent of the field, which a keyboard may yet correct. @type {string[]} */
  let sent = [];
  /** @param {Key} key */
  const press = (key) => {
    [field.value, sent] = ["", []];
    send({ key });
  };
  field.addEventListener("input", () => {
    const typed = [...field.value];
    const differs = sent.findIndex((letter, index) => letter !== typed[index]);
    const kept = differs < 0 ? sent.length : differs;
    sent.slice(kept).forEach(() => send({ key: "Backspace" }));
    typed.slice(kept).forEach((letter) => send({ key: { Char: letter } }));
    sent = typed;
  });
  document.addEventListener("keydown", (event) => {
    if (event.isComposing || event.metaKey || event.target instanceof HTMLButtonElement) return;
    /** @type {Key | undefined} */
    let key = event.altKey || event.ctrlKey ? undefined : NAMED_KEYS[event.key];
    if (key === "Tab" && event.shiftKey) key = "BackTab";
    if (event.key === "Backspace" && !field.value) key = "Backspace";
    if (event.ctrlKey && !event.altKey && CTRL_KEYS.includes(event.key)) key = { Ctrl: event.key };
    if (key) {
      event.preventDefault();
      press(key);
    } else if (!event.ctrlKey || event.altKey) {
      field.focus({ preventScroll: true });
    }
  });
  document.addEventListener("paste", (event) => {
    event.preventDefault();
    [field.value, sent] = ["", []];
    // An invite ends the message that it comes in.
    const pasted = new TextDecoder().decode(new TextEncoder().encode(event.clipboardData?.getData("text")));
    send({ paste: [...pasted].slice(-LONGEST_PASTE).join("") });
  });
  return press;
}
