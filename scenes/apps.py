from django.apps import AppConfig


class ScenesConfig(AppConfig):
    name = "scenes"

    def ready(self) -> None:
        from accounts import deletion
        from characters.actions import onlookers
        from live import hub
        from scenes.access import may_listen
        from scenes.actions.forgetting import forget
        from scenes.actions.log import touch_scenes_of
        from scenes.queries.log import versions

        hub.register("scene", may_listen, versions)
        deletion.register(forget)
        onlookers.register(touch_scenes_of)
