// A sheet's dots, and the form that spends experience. characters/views/drawing.py draws the controls.
"use strict";
(() => {
  const on = (name, listener) => document.body.addEventListener(name, listener);

  // Taps show at once and are sent in order, each with the value that it replaces.
  const taps = [];
  let sending;

  async function send() {
    while (taps.length) {
      const form = document.getElementById("rating-form");
      const request = { source: form, swap: "none", values: taps[0] };
      const reached = await htmx.ajax("POST", form.getAttribute("action"), request).then(() => true, () => false);
      if (!reached) taps.splice(0).reverse().forEach(takeBack);
      taps.shift();
    }
  }

  function takeBack({ sort, key, seen }) {
    const control = document.getElementById(`${sort}-${key}`);
    if (control) show(control, seen);
  }

  function show(control, value) {
    control.dataset.seen = value;
    if (control.matches("select")) return (control.value = value);
    control.ariaValueNow = value;
    control.replaceChildren(...[...control.children].map((_, at) => document.createElement(at < value ? "b" : "i")));
  }

  function rate(control, wanted) {
    const { sort, key, seen } = control.dataset;
    const { ariaValueMin: lowest, ariaValueMax: highest } = control;
    const value = highest ? Math.min(Math.max(wanted, lowest), highest) : wanted;
    if (value === Number(seen)) return;
    show(control, value);
    if (taps.push({ sort, key, seen, value }) === 1) sending = send();
  }

  on("click", ({ target }) => {
    if (target.closest("[data-print]")) print();
    if (!target.matches(".rating > *")) return;
    const control = target.parentNode;
    const tapped = [...control.children].indexOf(target) + 1;
    rate(control, tapped === Number(control.dataset.seen) ? tapped - 1 : tapped);
  });

  // On a slow connection, leaving the page would lose the taps that still wait their turn.
  on("click", (event) => {
    const link = event.target.closest("a[href]:not([hx-get])");
    if (!link || !taps.length) return;
    event.preventDefault();
    sending.then(() => location.assign(link.href));
  });

  on("keydown", (event) => {
    const { target, key } = event;
    if (!target.matches(".rating") || event.altKey || event.ctrlKey || event.metaKey) return;
    const now = Number(target.dataset.seen);
    const moves = { ArrowRight: now + 1, ArrowUp: now + 1, ArrowLeft: now - 1, ArrowDown: now - 1, Home: 0, End: Infinity };
    const wanted = /^\d$/.test(key) ? Number(key) : moves[key];
    if (wanted === undefined) return;
    event.preventDefault();
    rate(target, wanted);
  });

  on("change", ({ target }) => {
    if (target.matches("select[data-key]")) rate(target, Number(target.value));
    if (target.matches("[data-offers], [name=dots]")) fitSpendForm(target.form, true);
  });

  // Only the fields that the chosen purchase needs, and its usual cost.
  function fitSpendForm(root, reprice) {
    const menu = root.querySelector("[data-offers]");
    if (!menu) return;
    const fields = menu.form.elements;
    const offer = JSON.parse(menu.dataset.offers)[menu.value];
    fields.name.closest(".field").hidden = !offer?.name;
    fields.dots[0].closest(".field").hidden = !offer?.dots;
    if (reprice) fields.cost.value = offer?.costs[offer.dots ? fields.dots.value - 1 : 0] ?? "";
  }
  on("htmx:load", ({ target }) => fitSpendForm(target, false));
})();
