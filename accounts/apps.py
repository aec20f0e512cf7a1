from django.apps import AppConfig
from django.core.management import call_command
from django.db.models.signals import post_migrate

from live import hub, sweeps


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = "People and sign-up"

    def ready(self) -> None:
        from allauth.account.signals import user_signed_up

        from accounts import pruning, signup
        from accounts.models import User

        hub.register(
            "user",
            may_listen=lambda user_id, pk: user_id == pk,
            versions=lambda ids: dict(User.objects.filter(pk__in=ids).values_list("pk", "pulse")),
        )
        sweeps.register(pruning.prune)
        user_signed_up.connect(signup.use_admission)
        post_migrate.connect(_make_cache_table, sender=self)


def _make_cache_table(using: str, **signal: object) -> None:
    """The limits on signing in are counted there."""
    call_command("createcachetable", database=using, verbosity=0)
