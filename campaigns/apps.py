from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        from accounts import deletion
        from campaigns.actions import delivery, identity
        from live import sweeps

        deletion.register(identity.forget)  # After the apps above this one, which still need the member's name.
        post_save.connect(identity.follow_rename, sender=settings.AUTH_USER_MODEL)
        sweeps.register(delivery.resume_deliveries)
