"""The demo's campaigns, one for each game. They are played through the same actions as any other."""

from django.db import transaction

from accounts import notices
from accounts.models import User
from nightledger.demo.sample import crossover, larp, v5


@transaction.atomic
def build() -> None:
    last_blow = crossover.play()
    v5.play()
    larp.play()
    # The visitor finds one notice unread: that of the attack with which the tour begins.
    for user in User.objects.all():
        notices.mark_read(user)
    last_blow()
