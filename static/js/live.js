// The socket only says "scene" or "user". Pages hear live:scene or live:user, and fetch what has changed.
"use strict";
(() => {
  const POLL_MS = 5000;
  const FIRST_RETRY_MS = 500;
  const LAST_RETRY_MS = 15000;

  const scene = document.querySelector("[data-scene]")?.dataset.scene;
  const address = `${location.origin.replace("http", "ws")}/ws/${scene ? `?scene=${scene}` : ""}`;
  const offline = document.getElementById("offline");
  const announce = (word) => document.body.dispatchEvent(new CustomEvent(`live:${word}`, { bubbles: true }));
  const catchUp = () => ["scene", "user"].forEach(announce);

  let socket;
  let retry;
  let failures = 0;

  function connect() {
    clearTimeout(retry);
    socket = new WebSocket(address);
    socket.onopen = () => {
      offline.hidden = true;
      document.body.dataset.live = "";
      // Even a first connection leaves a gap, since the page was made, in which a post can fall.
      if (failures) catchUp();
      else announce("scene");
      failures = 0;
    };
    socket.onmessage = ({ data }) => announce(data);
    socket.onclose = () => {
      // Where sockets are merely blocked, the next poll that gets through hides the marker again.
      if ("live" in document.body.dataset) offline.hidden = false;
      delete document.body.dataset.live;
      // The jitter keeps a restarted server from meeting everyone at once.
      retry = setTimeout(connect, Math.min(FIRST_RETRY_MS * 2 ** failures++, LAST_RETRY_MS) * (0.5 + Math.random()));
    };
  }

  function wake() {
    if (document.hidden) return;
    if (socket.readyState === WebSocket.CLOSED) connect();
    catchUp();
  }

  // By then htmx is listening.
  document.addEventListener("DOMContentLoaded", () => {
    connect();
    setInterval(() => socket.readyState === WebSocket.OPEN || document.hidden || catchUp(), POLL_MS);
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
    addEventListener("offline", () => (offline.hidden = false));
  });
})();
