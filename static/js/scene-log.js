// A scene's log: more of it on scroll, and at the live table new entries, fresh panels and the bookmark.
"use strict";
(() => {
  const { body } = document;
  const byId = (id) => document.getElementById(id);
  const log = byId("log");
  const scroller = byId("scroller") ?? document.scrollingElement;
  const isLive = "seq" in log.dataset;
  const show = new URLSearchParams(location.search).get("show") ?? "";
  const seqOf = (entry) => Number(entry.id.slice(1));

  const NEAR_PX = 80;
  const RETRY_MS = 3000;
  const PATIENCE_MS = 20000;
  const BOOKMARK_MS = 2000;

  function parse(html) {
    const template = document.createElement("template");
    template.innerHTML = html;
    return [...template.content.children];
  }

  function adopt(element) {
    htmx.process(element);
    htmx.trigger(element, "htmx:load");
  }

  // One request at a time, so that no answer can overtake a newer one.
  let turn = Promise.resolve();
  function ask(query, use) {
    const asked = turn.then(async () => {
      const address = `${location.pathname}?${new URLSearchParams({ ...query(), show })}`;
      const response = await fetch(address, { cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) });
      // Signed out, or shut out of the scene: the page itself says which, and a draft survives the reload.
      if (response.redirected || response.status === 404) return location.reload();
      use(await response.json());
      byId("offline").hidden = true;
    });
    turn = asked.catch(() => (byId("offline").hidden = false));
    return asked.then(
      () => true,
      () => false,
    );
  }

  // Reading further

  function further(id, query, add) {
    const edge = byId(id);
    if (!edge) return async () => {};
    const watcher = new IntersectionObserver((seen) => seen.at(-1).isIntersecting && load());
    const load = () =>
      ask(query, ({ entries, more }) => {
        const fresh = parse(entries).filter((entry) => !byId(entry.id));
        add(fresh, () => (edge.hidden = !more));
        fresh.forEach(adopt);
        // Observing afresh reports again, in case the edge is still in view.
        watcher.disconnect();
        watcher.observe(edge);
      });
    watcher.observe(edge);
    edge.addEventListener("click", load);
    return async () => {
      while (!edge.hidden) if (!(await load())) throw new Error("The rest of the scene could not be fetched.");
    };
  }

  const loadAllOlder = further(
    "older",
    () => ({ before: seqOf(log.firstElementChild) }),
    (entries, settle) => {
      const anchor = log.firstElementChild;
      const top = anchor.getBoundingClientRect().top;
      // A screen reader announces what is added to the log, and these are not news.
      log.parentNode.ariaLive = "off";
      log.prepend(...entries);
      settle();
      scroller.scrollTop += anchor.getBoundingClientRect().top - top;
    },
  );
  const loadAllNewer = further(
    "newer",
    () => ({ from: seqOf(log.lastElementChild) + 1 }),
    (entries, settle) => {
      log.append(...entries);
      settle();
    },
  );

  byId("print")?.addEventListener("click", () => loadAllOlder().then(loadAllNewer).then(print, () => {}));

  // The bookmark

  let readTo = Number(log.dataset.readTo ?? 0);
  let seen = readTo;
  let cursor = Number(log.dataset.seq ?? log.dataset.end);
  const atEnd = () => scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_PX;

  function look() {
    if (!document.hidden && !show && atEnd() && (byId("newer")?.hidden ?? true)) seen = cursor;
  }

  function sendBookmark() {
    const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
    if (seen <= readTo || !token) return;
    readTo = seen;
    navigator.sendBeacon(`${location.pathname}read/`, new URLSearchParams({ seq: seen, csrfmiddlewaretoken: token }));
  }

  // Sent on leaving rather than after each post, which would double a busy table's writes.
  addEventListener("beforeunload", sendBookmark);
  document.addEventListener("visibilitychange", () => (document.hidden ? sendBookmark() : look()));
  document.addEventListener("scroll", look, { capture: true, passive: true });
  setTimeout(sendBookmark, BOOKMARK_MS);

  const linked = /^#e\d+$/.test(location.hash) && byId(location.hash.slice(1));
  if (!isLive) {
    if (linked) linked.scrollIntoView({ block: "center" });
    body.addEventListener("changed", () => location.reload());
    return look();
  }

  // The live table

  let following = true;
  const toEnd = () => (scroller.scrollTop = scroller.scrollHeight);
  const start = linked || log.querySelector(".unread");
  if (start) start.scrollIntoView({ block: "start" });
  else toEnd();
  following = atEnd();
  look();

  let lastTop = scroller.scrollTop;
  scroller.addEventListener("scroll", () => {
    // Only the reader scrolls upwards. The end also moves away when a card or the keyboard takes room.
    following = atEnd() || (following && scroller.scrollTop >= lastTop);
    lastTop = scroller.scrollTop;
    if (following) byId("newest").hidden = true;
  });
  new ResizeObserver(() => following && toEnd()).observe(scroller);
  byId("newest").addEventListener("click", toEnd);
  body.addEventListener("posted", () => {
    following = true;
    toEnd();
  });

  function place(entry) {
    const old = byId(entry.id);
    if (old) {
      if (old.querySelector("details[open]")) entry.querySelector("details")?.setAttribute("open", "");
      old.replaceWith(entry);
    } else {
      let before = log.lastElementChild;
      while (before && seqOf(before) > seqOf(entry)) before = before.previousElementSibling;
      if (before) before.after(entry);
      else if (byId("older").hidden) log.prepend(entry);
      else return; // a change to an entry that has not been scrolled back to
      if (!following) byId("newest").hidden = false;
    }
    adopt(entry);
  }

  // A panel that says the same is left alone, so that a busy log never takes a button from under a finger.
  const drawn = new Map();
  const gist = (panel) => panel.innerHTML.replace(/(name="(request_key|csrfmiddlewaretoken)") value="\w*"/g, "$1");

  function replacePanel(fresh) {
    const old = byId(fresh.id);
    Object.assign(old.dataset, fresh.dataset);
    if ((drawn.get(fresh.id) ?? gist(old)) === gist(fresh)) return;
    drawn.set(fresh.id, gist(fresh));
    const focused = old.contains(document.activeElement) && document.activeElement;
    const opened = [...old.querySelectorAll("details[id]")].map(({ id, open }) => ({ id, open }));
    htmx.swap(old, fresh.innerHTML, { swapStyle: "innerHTML", settleDelay: 0 });
    for (const { id, open } of opened) if (byId(id)) byId(id).open = open;
    if (focused) {
      const same = (control) => control.href === focused.href && control.textContent === focused.textContent;
      [...old.querySelectorAll(focused.tagName)].find(same)?.focus({ preventScroll: true });
    }
    old.dispatchEvent(new Event("redrawn", { bubbles: true }));
  }

  let lapse;
  function watchPresence() {
    clearTimeout(lapse);
    const seconds = Number(byId("presence").dataset.lapsesIn);
    if (seconds) lapse = setTimeout(() => catchUp(true), seconds * 1000);
  }
  watchPresence();

  let queued = false;
  let wantsPanels = false;

  async function catchUp(panelsToo) {
    wantsPanels ||= panelsToo;
    if (queued) return;
    queued = true;
    const query = () => {
      const brief = wantsPanels ? {} : { brief: "" };
      queued = wantsPanels = false;
      return { after: cursor, ...brief };
    };
    const worked = await ask(query, ({ entries, seq, more, closed, panels }) => {
      if (closed) return location.reload();
      log.parentNode.ariaLive = "polite";
      parse(entries).forEach(place);
      cursor = seq;
      parse(panels).forEach(replacePanel);
      if (following) toEnd();
      if (panels) watchPresence();
      look();
      if (more) catchUp(true);
    });
    if (!worked) setTimeout(() => catchUp(true), RETRY_MS);
  }

  body.addEventListener("live:scene", () => catchUp(false));
  body.addEventListener("live:user", () => catchUp(true));
  body.addEventListener("changed", () => catchUp(true));
})();
