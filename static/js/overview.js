// New posts, healing and deadlines send no word to these pages, so they also refresh by the clock.
"use strict";
setInterval(() => document.hidden || document.body.dispatchEvent(new CustomEvent("tick")), 30_000);
