from django.apps import AppConfig


class CombatConfig(AppConfig):
    name = "combat"

    def ready(self) -> None:
        from combat.actions.defeats.sweep import settle_defeats
        from live import sweeps

        sweeps.register(settle_defeats)
