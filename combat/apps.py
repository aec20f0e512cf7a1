from django.apps import AppConfig


class CombatConfig(AppConfig):
    name = "combat"

    def ready(self) -> None:
        from combat.actions.defeats.sweep import settle_defeats
        from combat.actions.fights.sweep import remind_of_attacks, settle_fights
        from live import sweeps

        sweeps.register(settle_defeats)
        sweeps.register(settle_fights)
        sweeps.register(remind_of_attacks)
