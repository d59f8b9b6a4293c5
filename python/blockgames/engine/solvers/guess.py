"""The first stage: cheap iterations give a plan for each player, in floats."""

from blockgames._native import settle_hands
from blockgames.engine.model.form import Floats, PayoffForm
from blockgames.progress import OnProgress, reporter


def guess_plans(form: PayoffForm, progress: OnProgress) -> tuple[Floats, Floats]:
    """Plans that probably play every action which an equilibrium needs, and few others."""
    first, second = form.spaces
    if not (first.is_flat() and second.is_flat()):
        return first.even_plan(), second.even_plan()
    return settle_hands(form.operator, form.spaces, reporter(progress, "settling hands"))
