from django.apps import AppConfig


class TransferConfig(AppConfig):
    name = "nightledger.transfer"

    def ready(self) -> None:
        from live import sweeps
        from nightledger.transfer.jobs import forget_old_jobs

        sweeps.register(forget_old_jobs)
