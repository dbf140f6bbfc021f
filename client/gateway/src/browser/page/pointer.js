// The mouse and the finger.
/* exported watchPointer */
"use strict";

const LONG_PRESS_MS = 500;
/** How far a wheel or a finger goes for one notch, in pixels. */
const NOTCH = 40;
/** How far a finger may slip during a tap. */
const SLIP = 12;

/**
 * A long press is a right click, and a drag up or down is the wheel.
 * @param {HTMLCanvasElement} canvas
 * @param {(event: MouseEvent) => Place} placeOf
 * @param {Send} send
 */
function watchPointer(canvas, placeOf, send) {
  /** The finger that is down. @type {{place: Place, x: number, y: number, isTap: boolean} | null} */
  let finger = null;
  let [hovered, turned, timer] = ["", 0, 0];
  canvas.addEventListener("pointerdown", (event) => {
    const place = placeOf(event);
    clearTimeout(timer);
    if (event.pointerType !== "touch") {
      if (event.button === 0) send({ click: place });
      if (event.button === 2) send({ right_click: place });
      return;
    }
    // A second finger makes it a pinch.
    finger = event.isPrimary ? { place, x: event.clientX, y: event.clientY, isTap: true } : null;
    timer = setTimeout(() => {
      if (finger?.isTap) send({ right_click: place });
      if (finger?.isTap) finger = null;
    }, LONG_PRESS_MS);
  });
  canvas.addEventListener("pointermove", (event) => {
    const place = placeOf(event);
    if (event.pointerType !== "touch" && String(place) !== hovered) {
      hovered = String(place);
      send({ hover: place });
    }
    if (!finger) return;
    const risen = finger.y - event.clientY;
    finger.isTap &&= Math.hypot(finger.x - event.clientX, risen) < SLIP;
    if (Math.abs(risen) >= NOTCH / 2) {
      finger.y = event.clientY;
      send({ scroll: [...finger.place, Math.sign(risen)] });
    }
  });
  canvas.addEventListener("pointerup", () => {
    if (finger?.isTap) send({ tap: finger.place });
    finger = null;
  });
  canvas.addEventListener("pointercancel", () => (finger = null));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("wheel", (event) => {
    // With Ctrl, the wheel zooms.
    turned += event.ctrlKey ? 0 : event.deltaY * (event.deltaMode ? NOTCH : 1);
    if (Math.abs(turned) < NOTCH) return;
    send({ scroll: [...placeOf(event), Math.sign(turned)] });
    turned = 0;
  }, { passive: true });
}
