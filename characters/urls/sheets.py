from django.urls import path

from characters.models import FeatureKind
from characters.views import approval, building, editing, experience, roster, sheet

ALL = "c/<int:campaign_id>/characters/"
ONE = f"{ALL}<int:character_id>/"
SPEND = "c/<int:campaign_id>/experience/spends/<int:spend_id>/"

urlpatterns = [
    path(ALL, roster.roster, name="roster"),
    path(f"{ALL}new/", building.new, name="new"),
    path(ONE, sheet.sheet, name="sheet"),
    path(f"{ONE}rate/", editing.rate, name="rate"),
    path(f"{ONE}portrait/", sheet.portrait, name="portrait"),
    path(f"{ONE}portrait/change/", editing.change_portrait, name="change_portrait"),
    path(f"{ONE}portrait/remove/", editing.remove_portrait, name="remove_portrait"),
    path(f"{ONE}print/", sheet.printable, name="print"),
    path(f"{ONE}history/", sheet.history, name="history"),
    *(path(f"{ONE}build/{step}/", building.build, {"step": step}, f"build_{step}") for step in building.STEPS),
    path(f"{ONE}details/", editing.details, name="details"),
    path(f"{ONE}notes/", editing.notes, name="notes"),
    path(f"{ONE}storyteller-notes/", editing.storyteller_notes, name="storyteller_notes"),
    path(f"{ONE}flags/", editing.flags, name="flags"),
    path(f"{ONE}weapons/", editing.weapons, name="weapons"),
    *(path(f"{ONE}add/{kind}/", editing.add_feature, {"kind": kind}, f"add_{kind}") for kind in FeatureKind.values),
    path(f"{ONE}features/<int:feature_id>/", editing.edit_feature, name="edit_feature"),
    path(f"{ONE}features/<int:feature_id>/remove/", editing.remove_feature, name="remove_feature"),
    path(f"{ONE}submit/", approval.submit, name="submit"),
    path(f"{ONE}withdraw/", approval.withdraw, name="withdraw"),
    path(f"{ONE}approve/", approval.approve, name="approve"),
    path(f"{ONE}return/", approval.send_back, name="return"),
    path(f"{ONE}comment/", approval.comment, name="comment"),
    path(f"{ONE}retire/", approval.retire, name="retire"),
    path(f"{ONE}bring-back/", approval.bring_back, name="bring_back"),
    path(f"{ONE}hand-over/", approval.hand_over, name="hand_over"),
    path(f"{ONE}delete/", approval.delete, name="delete"),
    path(f"{ONE}experience/", experience.ledger, name="experience"),
    path(f"{ONE}experience/spend/", experience.spend, name="spend"),
    path("c/<int:campaign_id>/experience/award/", experience.award, name="award"),
    path(f"{SPEND}approve/", experience.approve_spend, name="approve_spend"),
    path(f"{SPEND}reprice/", experience.reprice_spend, name="reprice_spend"),
    path(f"{SPEND}decline/", experience.decline_spend, name="decline_spend"),
    path(f"{SPEND}withdraw/", experience.withdraw_spend, name="withdraw_spend"),
]
