from django.apps import apps

from campaigns.actions import invites, members, tables, webhooks, writing
from campaigns.models import Campaign, Channel, Member, Role


def test_every_model_can_be_searched_and_opened_without_showing_a_secret(table, admin_client):
    st = table.st
    invite = invites.make_invite(st, role=Role.STORYTELLER)
    webhooks.set_webhook(st, channel=Channel.MEMBERS, url="https://discord.com/api/webhooks/1/s3cret")
    members.set_limits(st, lines="Spiders", veils="")
    tables.save_injury(st, name="Brand", description="", tags=[], penalty=0)
    writing.post_announcement(st, title="Court", text="")
    writing.save_lore(st, title="Docks", text="", storytellers_only=False)

    for model in apps.get_app_config("campaigns").get_models():
        url = f"/admin/campaigns/{model._meta.model_name}/"
        found, row = admin_client.get(url, {"q": "Ashford"}), model.objects.order_by("id").first()
        opened = admin_client.get(f"{url}{row.pk}/change/")
        assert (found.context["cl"].result_count, opened.context["original"]) == (model.objects.count(), row)
        assert [word for word in ("s3cret", invite.code, "Spiders") if word in found.text + opened.text] == []


def test_an_admin_can_rename_a_campaign_but_not_touch_its_policy_or_roles(table, admin_client):
    changes = {"name": "Renamed", "death_policy": "storyteller"}
    admin_client.post(f"/admin/campaigns/campaign/{table.campaign.pk}/change/", changes)
    admin_client.post(f"/admin/campaigns/member/{table.ann.pk}/change/", {"role": Role.HEAD})

    assert Campaign.objects.values_list("name", "death_policy").get() == ("Renamed", "consent")
    assert Member.objects.get(pk=table.ann.pk).role == Role.PLAYER
