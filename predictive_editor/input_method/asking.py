"""Puts questions to the process that predicts, without ever waiting for it."""

import asyncio
import pickle
from collections.abc import Callable
from contextlib import suppress

from predictive_editor.input_method import answering
from predictive_editor.input_method.answering import FOLLOW_SECONDS, Answer, Question
from predictive_editor.workers.client import Worker, WorkerError

Listener = Callable[[Question | None, Answer], object]

_SETTLE_SECONDS = 0.005  # the key gets to its program before we take the processor
_WORKING_SECONDS = 0.03
_RETRY_SECONDS = 5


class Asker:
    """Only the latest question matters. It is asked again while it stands, since its answer may change."""

    def __init__(self) -> None:
        self._question: Question | None = None
        self._listener: Listener | None = None
        self._is_wanted = asyncio.Event()
        self._has_told = False
        self._task: asyncio.Task[None] | None = None

    def ask(self, question: Question | None, listener: Listener) -> None:
        """None withdraws the question, and asks only for the settings."""
        self._question, self._listener = question, listener
        self._is_wanted.set()
        self._task = self._task or asyncio.create_task(self._run())

    def forget(self) -> None:
        """Ends the process if it has heard any text, and with it every cache and a network's context."""
        self._question = None
        if self._task and self._has_told:
            self._task.cancel()
            self._has_told, self._task = False, asyncio.create_task(self._run())

    async def _run(self) -> None:
        while True:
            with suppress(WorkerError, OSError):
                worker = await asyncio.to_thread(Worker, answering.__name__)
                try:
                    while True:
                        await self._wait(await self._put(worker))
                finally:
                    worker.process.kill()
                    await asyncio.to_thread(worker.close)
            self._tell(self._question, Answer(None, [], has_failed=True))
            await asyncio.sleep(_RETRY_SECONDS)
            await self._is_wanted.wait()

    async def _put(self, worker: Worker) -> float | None:
        """Asks once, and gives the seconds after which to ask again, if at all."""
        self._is_wanted.clear()
        question = self._question
        self._has_told |= question is not None
        _, payload = await asyncio.to_thread(worker.call, "answer", question=question)
        answer = Answer(*pickle.loads(payload))
        self._tell(question, answer)
        return _WORKING_SECONDS if answer.is_working else FOLLOW_SECONDS if question else None

    def _tell(self, question: Question | None, answer: Answer) -> None:
        if self._listener:  # outside this task, which a bug there must not end
            asyncio.get_running_loop().call_soon(self._listener, question, answer)

    async def _wait(self, seconds: float | None) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._is_wanted.wait()
            await asyncio.sleep(_SETTLE_SECONDS)
