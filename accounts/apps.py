from django.apps import AppConfig

from live import hub


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        users = self.get_model("User")._default_manager
        hub.register(
            "user",
            may_listen=lambda user_id, pk: user_id == pk,
            versions=lambda ids: dict(users.filter(pk__in=ids).values_list("pk", "pulse")),
        )
