// The composer: a draft that outlives the page, the choice of voice, and sending.
"use strict";
(() => {
  const form = document.getElementById("composer");
  const text = document.getElementById("composer-text");
  const error = document.getElementById("composer-error");
  const count = document.getElementById("composer-count");
  const listeners = document.getElementById("listeners");
  const voice = () => document.getElementById("voice");
  const longest = Number(form.dataset.longest);
  const shelf = `draft:${form.dataset.draft}`;

  // The request key is kept too: if a post got through but its answer did not, sending it again does nothing.
  let draft = { text: "", voice: "", chosen: false, recipients: [], key: "" };
  try {
    Object.assign(draft, JSON.parse(localStorage.getItem(shelf)));
  } catch {
    // Storage is blocked, so the draft lasts only as long as the page.
  }

  function save() {
    draft = { ...draft, text: text.value, key: form.elements.request_key.value };
    try {
      localStorage.setItem(shelf, JSON.stringify(draft));
    } catch {
      // As above.
    }
    const { length } = [...text.value];
    count.hidden = length < longest * 0.9;
    count.textContent = `${length.toLocaleString()} of ${longest.toLocaleString()} characters`;
    text.style.height = "auto";
    text.style.height = `${text.scrollHeight + 2}px`;
  }

  async function showListeners() {
    listeners.hidden = voice().value !== "whisper";
    if (listeners.hidden || listeners.firstChild) return;
    const response = await fetch(`${location.pathname}listeners/`).catch(() => null);
    if (!response?.ok || response.redirected) return;
    listeners.innerHTML = await response.text();
    for (const box of listeners.querySelectorAll("input")) box.checked = draft.recipients.includes(box.value);
  }

  function restoreVoice() {
    const menu = voice();
    if ([...menu.options].some(({ value }) => value === draft.voice)) menu.value = draft.voice;
    // Words written for a speaker who has gone, perhaps a hidden one, must not go out in another voice unasked.
    else if (draft.voice && text.value) menu.prepend(new Option("Choose…", "", true, true));
    showListeners();
  }

  text.value = draft.text;
  if (draft.text && draft.key) form.elements.request_key.value = draft.key;
  restoreVoice();
  save();

  form.addEventListener("redrawn", restoreVoice);
  form.addEventListener("input", ({ target }) => {
    draft.voice = voice().value;
    if (listeners.contains(target)) draft.recipients = new FormData(form).getAll("recipients");
    error.textContent = "";
    text.ariaInvalid = null;
    if (target === voice()) {
      draft.chosen = true;
      showListeners();
    }
    save();
  });
  text.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });

  let sent = "";
  form.addEventListener("htmx:beforeRequest", ({ target }) => target === form && (sent = text.value));
  form.addEventListener("htmx:afterRequest", ({ target, detail: { xhr } }) => {
    if (target !== form) return;
    if (xhr.status === 422) text.ariaInvalid = "true";
    if (xhr.status !== 204) return;
    // Whatever was typed while the post was on its way is the start of the next.
    if (text.value.startsWith(sent)) text.value = text.value.slice(sent.length);
    // Someone who was only watching goes on as their character once it enters.
    if (!draft.chosen && !text.value) draft.voice = "";
    error.textContent = "";
    save();
    form.dispatchEvent(new Event("posted", { bubbles: true }));
  });
})();
