from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        from accounts import deletion
        from characters.actions.forgetting import forget

        deletion.register(forget)
