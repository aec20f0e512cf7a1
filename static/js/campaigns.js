// Founding a campaign, and copying its invitations.
"use strict";

// Each rule set suggests its community's death policy, until the person picks one. A tap on the one that is
// already selected is a pick too, and fires no "change".
document.addEventListener("click", ({ target }) => {
  if (target.name !== "death_policy") return;
  target.form.elements.policy_picked.value = "yes";
  document.getElementById("policy-note").hidden = true;
});

document.addEventListener("change", ({ target }) => {
  if (target.name !== "ruleset") return;
  const { death_policy: policy, policy_picked: picked } = target.form.elements;
  const usual = JSON.parse(document.getElementById("policies").textContent)[target.value];
  if (picked.value || policy.value === usual.key) return;
  policy.value = usual.key;
  const note = document.getElementById("policy-note");
  note.hidden = false;
  note.textContent = `The death policy below is now “${usual.name}”, as is usual for this rule set. You can pick the other.`;
  note.scrollIntoView({ block: "nearest" });
});

document.addEventListener("click", async ({ target }) => {
  const link = document.getElementById(target.dataset.copy);
  if (!link) return;
  link.select();
  // Browsers offer the clipboard only over https. Elsewhere the link is left selected, to copy by hand.
  const copied = await navigator.clipboard?.writeText(link.value).then(() => true, () => false);
  target.textContent = copied ? "Copied" : "Selected: now copy it";
});
