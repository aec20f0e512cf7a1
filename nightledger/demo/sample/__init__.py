"""The demo's campaigns, one for each game. They are played through the same actions as any other."""

from django.db import transaction

from nightledger.demo.sample import crossover, larp, v5


@transaction.atomic
def build() -> None:
    for campaign in (crossover, v5, larp):
        campaign.play()
