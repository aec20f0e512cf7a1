// What every page does: dialogs, toasts, failed requests, local times, and refreshing itself.
"use strict";
(() => {
  const { body } = document;
  const main = document.getElementById("main");
  const dialog = document.getElementById("dialog");
  const toasts = document.getElementById("toasts");
  const offline = document.getElementById("offline");
  const on = (name, listener) => body.addEventListener(name, listener);
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

  // Toasts

  const TOAST_MS = 4000;
  const FAILURES = {
    0: "The site could not be reached. What you typed is still here: try again.",
    400: "That could not be read. It may be too large.",
    403: "That was not allowed. If you think it should be, reload the page and try again.",
    404: "That is no longer there, or you may no longer see it.",
    413: "That is too large to send.",
    429: "That is too many, too quickly. Wait a moment and try again.",
    500: "Something broke on our side. What you typed is still here: try again.",
  };

  function dismissLater(note) {
    note.append(make("button", { type: "button", ariaLabel: "Dismiss", onclick: () => note.remove() }));
    if (!note.matches(".error")) setTimeout(() => note.remove(), TOAST_MS);
  }

  function toast(text, { failed = false, link = null } = {}) {
    const note = make("p", { textContent: text });
    if (link) note.append(" ", make("a", link));
    if (failed) note.role = "alert";
    all(".toast, .failure").forEach((old) => old.remove());
    if (failed && dialog.open) {
      // Everything outside a modal dialog is inert.
      note.className = "notice danger failure";
      dialog.append(note);
      note.scrollIntoView({ block: "nearest" });
    } else {
      note.className = failed ? "toast error" : "toast";
      toasts.append(note);
      dismissLater(note);
    }
  }

  const fail = (status) => toast(FAILURES[status] ?? FAILURES[500], { failed: true });
  const isSignIn = (address) => address && new URL(address, location).pathname === body.dataset.signIn;
  const signedOut = () =>
    toast("You have been signed out. What you typed is still here.", {
      failed: true,
      link: { href: body.dataset.signIn, text: "Sign in again in a new tab", target: "_blank" },
    });

  all(".toast").forEach(dismissLater);
  // Whatever the person does next, the last toast is not about that.
  on("htmx:beforeSend", ({ detail }) => {
    if (["click", "submit"].includes(detail.requestConfig.triggeringEvent?.type)) toasts.replaceChildren();
  });

  // Requests

  function renewKeys(root) {
    for (const key of all("[name=request_key]", root)) {
      const bytes = crypto.getRandomValues(new Uint8Array(16));
      key.value = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    }
  }
  addEventListener("pageshow", (event) => event.persisted && renewKeys(document));

  // The second half of a double tap may land after the answer, on a form that has a new key.
  on("click", (event) => {
    if (event.detail > 1 && event.target.closest("button")?.type === "submit") event.preventDefault();
  });
  on("htmx:confirm", (event) => {
    const { elt, triggeringEvent } = event.detail;
    if (triggeringEvent?.type === "submit" && elt.matches(".htmx-request")) event.preventDefault();
  });

  // Signing in again in another tab changes the token, and stored log entries carry none.
  on("htmx:configRequest", ({ detail }) => {
    const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
    if (token && detail.verb !== "get") detail.parameters.csrfmiddlewaretoken = token;
  });

  on("htmx:beforeSwap", ({ detail }) => {
    if (isSignIn(detail.xhr.responseURL)) detail.shouldSwap = false;
  });

  // These listen to the request itself: its element may have left the page before the answer comes.
  on("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
    const { elt, verb, triggeringEvent } = requestConfig;
    const writes = verb !== "get";
    xhr.addEventListener("error", () => {
      offline.hidden = false;
      if (writes || triggeringEvent?.isTrusted) fail(0);
    });
    xhr.addEventListener("readystatechange", () => {
      if (xhr.readyState === xhr.DONE && xhr.status) answered(xhr, elt, writes);
    });
    xhr.addEventListener("loadend", () => stale && refresh());
  });

  function answered(xhr, elt, writes) {
    offline.hidden = true;
    if (isSignIn(xhr.responseURL)) return signedOut();
    if (xhr.getResponseHeader("HX-Redirect")) return;
    const worked = xhr.status < 300;
    const form = elt.closest("form");
    if (writes && form) form.dataset.sent = worked ? "done" : "refused";
    if (writes && worked) {
      if (form) renewKeys(form);
      if (xhr.status === 204 && dialog.contains(elt)) dialog.close();
      all(".toast.error").forEach((old) => old.remove());
    }
    const said = JSON.parse(xhr.getResponseHeader("X-Toast"));
    if (said) toast(said.text, { failed: !worked, link: said.link });
    else if (!worked && xhr.status !== 422) fail(xhr.status);
    if (!elt.isConnected && xhr.getResponseHeader("HX-Trigger") === "changed") htmx.trigger(body, "changed");
  }
  on("input", ({ target }) => delete target.form?.dataset.sent);

  // The dialog

  let openedBy;
  on("htmx:afterSwap", ({ target }) => {
    if (target !== dialog) return;
    if (!dialog.open) {
      openedBy = document.activeElement;
      dialog.showModal();
      dialog.querySelector(":focus:is(a, button, summary, [type=radio], [type=checkbox])")?.blur();
    }
    dialog.querySelector("[aria-invalid=true]")?.focus();
    // With nothing to type, reading starts at the heading, and a second Enter confirms nothing.
    const heading = dialog.querySelector("#dialog-heading");
    if (heading && !dialog.contains(document.activeElement)) Object.assign(heading, { tabIndex: -1 }).focus();
  });
  dialog.addEventListener("click", ({ target }) => target.closest("[data-close]") && dialog.close());
  on("click", ({ target }) => {
    if (target.dataset.tick) all(`[name=${target.dataset.tick}]`, target.form).forEach((box) => (box.checked = true));
  });
  dialog.addEventListener("close", () => {
    if (dialog.open) return;
    dialog.replaceChildren();
    // The browser returns the focus only if no refresh has replaced the link meanwhile.
    if (!openedBy.isConnected) all("a", main).find(({ href }) => href === openedBy.href)?.focus({ preventScroll: true });
  });

  // Times, in the account's zone or else the browser's

  function clockIn(options) {
    try {
      return new Intl.DateTimeFormat(options.locale, { ...options, timeZone: body.dataset.zone || undefined });
    } catch {
      return new Intl.DateTimeFormat(options.locale, options); // a zone newer than this browser
    }
  }
  const hour = { hour: "numeric", minute: "2-digit" };
  const clocks = {
    today: clockIn(hour),
    thisYear: clockIn({ day: "numeric", month: "short", ...hour }),
    full: clockIn({ dateStyle: "medium", timeStyle: "short" }),
    title: clockIn({ dateStyle: "full", timeStyle: "long" }),
    iso: clockIn({ locale: "sv", dateStyle: "short", timeStyle: "short" }), // Swedish writes 2027-03-14 18:00
  };
  // For the few times that the server writes out itself.
  document.cookie = `tz=${encodeURIComponent(Intl.DateTimeFormat().resolvedOptions().timeZone)}; path=/; samesite=lax`;

  function localise(root) {
    const today = clocks.iso.format(new Date());
    for (const time of all("time[datetime$=Z]", root)) {
      const moment = new Date(time.dateTime);
      const day = clocks.iso.format(moment);
      const shares = (length) => day.slice(0, length) === today.slice(0, length);
      const dated = "dated" in time.dataset || !shares(4);
      time.textContent = clocks[dated ? "full" : shares(10) ? "today" : "thisYear"].format(moment);
      time.title = clocks.title.format(moment);
    }
    // A campaign's clock keeps its own zone, but is written as the reader writes times.
    for (const time of all("time[data-wall]", root)) {
      const style = { dateStyle: "full", timeStyle: "short", timeZone: "UTC" };
      time.textContent = new Date(`${time.dateTime}Z`).toLocaleString(undefined, style);
    }
    for (const field of all(".moment", root)) {
      const [clock, zone, caption] = field.children;
      if (zone.value !== "UTC") continue;
      if (clock.value) clock.defaultValue = clocks.iso.format(new Date(`${clock.value}Z`)).replace(" ", "T");
      zone.value = caption.textContent = clocks.iso.resolvedOptions().timeZone;
    }
    for (const tab of all(".tabs > [aria-current]", root)) {
      // Far enough to show part of the next tab as well.
      tab.parentNode.scrollLeft = tab.offsetLeft + tab.clientWidth * 1.8 - tab.parentNode.clientWidth;
    }
  }
  on("htmx:load", ({ target }) => localise(target));

  // Refreshing <main>, on the events that its data-refresh names

  // Names each element by what it is, so that its counterpart can be found in a fresh copy of the page.
  function named(selector) {
    const elements = new Map();
    for (const element of all(selector, main)) {
      const form = element.form?.getAttribute("action") ?? element.form?.getAttribute("hx-post");
      const choice = element.matches("[type=radio], [type=checkbox], button") ? element.value : "";
      const words = element.matches("details, summary") ? element.closest("details").firstElementChild.textContent : "";
      let name = element.id || [element.tagName, form, element.name, element.href, choice, words].join();
      while (elements.has(name)) name += "+";
      elements.set(name, element);
    }
    return elements;
  }

  function edited(control) {
    const sent = control.form?.dataset.sent;
    if (sent === "done") return false;
    // After a refusal the page shows what is really chosen, but still keeps the words.
    if (control.matches("select")) {
      const first = Math.max(0, [...control.options].findIndex((option) => option.defaultSelected));
      return !sent && control.selectedIndex !== first;
    }
    if (control.matches("[type=radio], [type=checkbox]")) return !sent && control.checked !== control.defaultChecked;
    return control.matches("input, textarea") && control.value !== control.defaultValue;
  }

  function replaceMain(fresh) {
    const KEPT = "details, summary, a, button, input, select, textarea";
    const before = named(KEPT);
    const focused = document.activeElement;
    const { scrollX, scrollY } = window;
    const typed = new Set([...before.values()].filter(edited));
    // A half-filled form keeps its hidden values too: its request key, and the version that it began from.
    const unfinished = new Set([...typed].map(({ form }) => form).filter((form) => form && !form.dataset.sent));
    htmx.swap(main, fresh.innerHTML, { swapStyle: "innerHTML", settleDelay: 0 });
    for (const [name, element] of named(KEPT)) {
      const old = before.get(name);
      if (!old) continue;
      if (element.matches("details")) element.open = old.open;
      if (old.type === "file") element.files = old.files;
      else if (typed.has(old) || (old.type === "hidden" && unfinished.has(old.form))) {
        Object.assign(element, { value: old.value, checked: old.checked });
      }
      if (old === focused) {
        element.focus({ preventScroll: true });
        if (typed.has(old) && old.selectionStart != null) element.setSelectionRange(old.selectionStart, old.selectionEnd);
      }
    }
    scrollTo(scrollX, scrollY);
  }

  let stale = false;
  let fetching = false;

  async function refresh() {
    stale = true;
    if (fetching || main.querySelector(".htmx-request")) return;
    [stale, fetching] = [false, true];
    const response = await fetch(location.href, { cache: "no-store" }).catch(() => null);
    const text = await response?.text().catch(() => null);
    fetching = false;
    offline.hidden = text != null;
    if (text == null) return;
    if (isSignIn(response.url)) return signedOut();
    if (response.redirected) return location.assign(response.url);
    if (!response.ok) return fail(response.status);
    if (stale || main.querySelector(".htmx-request")) return refresh();
    const page = new DOMParser().parseFromString(text, "text/html");
    replaceMain(page.getElementById("main"));
    all(".toast", page).forEach((note) => toast(note.textContent, { failed: note.matches(".error") }));
  }
  main.dataset.refresh?.split(" ").forEach((name) => on(name, refresh));
})();
