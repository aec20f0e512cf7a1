// Founding a campaign, and copying its invitations.
"use strict";

// Each rule set comes with its community's death policy.
document.addEventListener("change", ({ target }) => {
  if (target.name !== "ruleset") return;
  const policies = JSON.parse(document.getElementById("policies").textContent);
  target.form.elements.death_policy.value = policies[target.value];
});

document.addEventListener("click", async ({ target }) => {
  const link = document.getElementById(target.dataset.copy);
  if (!link) return;
  link.select();
  // Browsers offer the clipboard only over https. Elsewhere the link is left selected, to copy by hand.
  const copied = await navigator.clipboard?.writeText(link.value).then(() => true, () => false);
  target.textContent = copied ? "Copied" : "Selected: now copy it";
});
