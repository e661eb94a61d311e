"""What the producer asks of every worker's dispatcher."""

from serow.workers.dispatcher import Chore

CHORES: tuple[Chore, ...] = ()
