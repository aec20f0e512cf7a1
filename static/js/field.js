// Counts the field screen's timers down, and asks for a fresh page when one runs out.
"use strict";
(() => {
  const ends = new WeakMap();

  function tick() {
    for (const timer of document.querySelectorAll("[data-seconds]")) {
      // By the wall clock, which keeps going while the phone sleeps in a pocket.
      if (!ends.has(timer)) ends.set(timer, Date.now() + timer.dataset.seconds * 1000);
      const left = Math.max(0, Math.ceil((ends.get(timer) - Date.now()) / 1000));
      timer.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
      if (!left) {
        delete timer.dataset.seconds;
        htmx.trigger(document.body, "changed");
      }
    }
  }

  document.body.addEventListener("htmx:load", tick);
  setInterval(tick, 250);
})();
