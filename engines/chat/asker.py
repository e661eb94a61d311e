"""From one question to its answer: the reply's cap, one repair, and the books."""

from collections.abc import Callable

from serow.engines.chat.completions import Completion
from serow.engines.chat.fitting import Fitter
from serow.engines.chat.requests import CAP_NAMES, REASONING_MODEL, Form, Request, request_for
from serow.engines.interface import Desk
from serow.pipeline.budgets import FIRST_THINKING, MOST_THINKING, usual_cap
from serow.pipeline.errors import Trouble, Unusable
from serow.pipeline.options import RunOptions
from serow.pipeline.parts import aside
from serow.pipeline.prompts import last_turn
from serow.pipeline.questions import Answer, Question
from serow.pipeline.replies import read_answer, read_text
from serow.pipeline.topics import Budget

Reader = Callable[[Question, Completion], Answer]

_NO_BUDGET = Budget()


class Asker:
    def __init__(self, fitter: Fitter, options: RunOptions) -> None:
        self._fitter = fitter
        self._given_cap = next(
            (int(options.parameters[name]) for name in CAP_NAMES if name in options.parameters), None
        )
        thinks = (
            REASONING_MODEL.search(options.model) and options.parameters.get("reasoning_effort") != "none"
        )
        self._thinking = FIRST_THINKING if thinks else 0
        """The tokens that a reply's cap allows for reasoning."""

    async def stage(self, question: Question, form: Form, desk: Desk) -> Answer:
        """Raises `Overflow` if the prompt must shrink, or a `Trouble`."""
        budget = question.topic.budgets.get(question.stage, _NO_BUDGET)
        request = request_for(question, form, last_turn(question)["content"])
        characters = request.load.characters - len(form.text)
        usual = usual_cap(question.stage, question.topic, len(request.last) > 1.3 * characters)
        usual = min(usual, self._fitter.gauge.window // 5)
        try:
            return await self.ask(request, budget, usual, _read_stage, desk)
        except Unusable as trouble:
            if trouble.cause == "server_error":
                raise
        repair = request_for(aside(question, "repair"), form, last_turn(question, is_repair=True)["content"])
        answer = await self.ask(repair, budget, 2 * usual, _read_stage, desk)
        desk.keep(question, answer)
        return answer

    async def one_off(self, request: Request, reply_tokens: int, desk: Desk) -> Answer:
        try:
            return await self.ask(request, _NO_BUDGET, reply_tokens, _read_plain, desk)
        except Unusable:
            return await self.ask(request, _NO_BUDGET, 2 * reply_tokens, _read_plain, desk)

    async def ask(self, request: Request, budget: Budget, usual: int, read: Reader, desk: Desk) -> Answer:
        """A reply that spent its cap on reasoning raises the allowance for that, and is asked for again."""
        question, form = request.question, request.form
        fixed = min(budget.reply, self._given_cap or budget.reply) if budget.reply else self._given_cap
        while True:
            thinking, window = self._thinking, self._fitter.gauge.window
            request.load.cap = cap = fixed or min(usual + thinking, window // 2)
            completion = await self._fitter.complete(request, budget.prompt, desk)
            call = completion.as_call(form.shots)
            try:
                completion.check()
                answer = read(question, completion)
            except Trouble:
                desk.keep(question, None, call)
                can_grow = not fixed and thinking < MOST_THINKING and cap < window // 2
                if not (completion.finish == "length" and completion.has_reasoned and can_grow):
                    raise
                self._thinking = max(self._thinking, 2 * thinking, FIRST_THINKING)
            else:
                desk.keep(question, answer, call)
                return answer


def _read_stage(question: Question, completion: Completion) -> Answer:
    tokens = () if question.stage == "summarize" else completion.tokens()
    return read_answer(question.stage, question.topic, completion.text, tokens)


def _read_plain(question: Question, completion: Completion) -> Answer:
    return read_text(completion.text)
