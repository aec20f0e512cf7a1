from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate, pre_migrate


class NightledgerConfig(AppConfig):
    name = "nightledger"

    def ready(self) -> None:
        from nightledger.search import index

        # These are sent once for each app that has models, and this one has none.
        scenes = apps.get_app_config("scenes")
        pre_migrate.connect(index.stand_aside, sender=scenes)
        post_migrate.connect(index.install, sender=scenes)
