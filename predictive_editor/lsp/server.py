"""The server's requests and notifications."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from dataclasses import asdict, dataclass
from functools import cached_property, wraps
from importlib.metadata import version
from pathlib import Path
from string import ascii_letters
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from predictive_editor import service
from predictive_editor.completer import accepting, spacing
from predictive_editor.errors import UserError
from predictive_editor.lsp import items
from predictive_editor.lsp.background import Threads
from predictive_editor.lsp.diagnostics import ADD_WORD, FORGET_WORD, SOURCE, Checker, word_actions
from predictive_editor.lsp.document import Document
from predictive_editor.lsp.protocol import Protocol
from predictive_editor.network import NetworkError
from predictive_editor.predictor import Predictor
from predictive_editor.service import Change, PredictionService
from predictive_editor.storage.records import as_dataclass
from predictive_editor.text.syntax import Syntax

Handler = Callable[..., Awaitable[Any]]

_ROW_COUNTS = range(1, 51)
_POLL_SECONDS = 2
_NETWORK_SECONDS = 0.1  # rows wait this long for a network, since a list cannot be renewed once it is sent
# Letters too: Neovim asks again only while its list is open, and a misspelling closes that.
_TRIGGERS = [*" '’-", *ascii_letters]


@dataclass(frozen=True)
class ClientOptions:
    """The `initializationOptions`."""

    rows: int = 5
    space: bool = False  # after an accepted word: a server cannot take it back when punctuation follows
    phrases: bool = True
    check: bool = True


class Server(LanguageServer):
    protocol: Protocol

    def __init__(self) -> None:
        super().__init__(SOURCE, version(SOURCE), protocol_cls=Protocol)
        self.options = ClientOptions()
        self.documents: dict[str, Document] = {}
        self.threads, self.checker = Threads(), Checker(self, self.report)
        self.follower: asyncio.Task[None] | None = None
        self._last_problem = ""

    @cached_property
    def service(self) -> PredictionService:
        return PredictionService(self.threads, self.report, self._on_change)

    async def ready_for(self, document: Document, before: str, following: str) -> Predictor:
        """Waits until the service has the profile as it is now, and the language of this place."""
        self.service.follow(again=self.service.predictor is None and not self.service.loading.is_busy)
        await self.threads.finish(self.service.loading)
        while (predictor := document.served.attend(before, following)) is None:
            if not self.service.catching_up.preparing.is_busy:
                raise UserError(self._last_problem)
            await self.threads.finish(self.service.catching_up.preparing)
        return predictor

    def document(
        self, identifier: types.TextDocumentIdentifier | types.VersionedTextDocumentIdentifier
    ) -> Document:
        if identifier.uri not in self.documents:
            raise JsonRpcInvalidParams(f"{identifier.uri} is not open")
        return self.documents[identifier.uri]

    def warn(self, message: str) -> None:
        self.window_show_message(types.ShowMessageParams(types.MessageType.Warning, message))

    def report(self, error: Exception) -> None:
        """Warns of a problem, unless it is the same as the last."""
        problem = "Going on without the network: " * isinstance(error, NetworkError) + str(error)
        if problem != self._last_problem:
            self._last_problem = problem
            self.warn(problem)

    def _on_change(self, change: Change) -> None:
        if change in (Change.PREDICTOR, Change.MARKS) and self.options.check:
            for document in self.documents.values():
                self.checker.schedule(document)

    def report_server_error(self, error: Exception, source: Any) -> None:
        if source is JsonRpcException and isinstance(error, ValueError | RecursionError):
            self.protocol.refuse(None, types.ErrorCodes.ParseError, "the message is not valid JSON")
        else:
            super().report_server_error(error, source)


server = Server()


def _naming_failures(handler: Handler) -> Handler:
    """A failure that the user can mend is replied to in plain words, with no traceback."""

    @wraps(handler)
    async def run(*arguments: Any) -> Any:
        try:
            return await handler(*arguments)
        except (UserError, OSError) as error:
            raise JsonRpcException(str(error), types.LSPErrorCodes.RequestFailed.value) from error

    return run


@server.feature(types.INITIALIZE)
def initialize(params: types.InitializeParams) -> None:
    try:
        options = as_dataclass(
            ClientOptions, asdict(ClientOptions()) | dict(params.initialization_options or {})
        )
    except (TypeError, ValueError):
        options = None
    if options and options.rows in _ROW_COUNTS:
        server.options = options
    else:
        rule = f"rows is a number from 1 to {_ROW_COUNTS[-1]}; space, phrases and check are true or false"
        server.warn(f"The initialization options were not used: {rule}.")


@server.feature(types.INITIALIZED)
def initialized(_: types.InitializedParams) -> None:
    server.follower = asyncio.create_task(_follow_profile())


async def _follow_profile() -> None:
    """Loads the model before the first key needs it, and renews the marks when the profile changes."""
    while True:
        try:
            server.service.follow()
        except (UserError, OSError) as error:
            server.report(error)
        await asyncio.sleep(_POLL_SECONDS)


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
def did_open(params: types.DidOpenTextDocumentParams) -> None:
    item, encoding = params.text_document, server.workspace.position_encoding or "utf-16"
    path = to_fs_path(item.uri) if item.uri.startswith("file:") else None
    syntax = Syntax.of(path or item.uri, item.language_id)
    served = service.Document(server.service, Path(os.path.realpath(path)) if path else None, syntax)
    document = Document(item, encoding, served)
    server.documents[document.uri] = document
    if server.options.check:
        server.checker.schedule(document)


@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def did_change(params: types.DidChangeTextDocumentParams) -> None:
    document = server.document(params.text_document)
    for change in params.content_changes:
        document.apply(change)
    document.version = params.text_document.version
    if server.options.check:
        server.checker.schedule(document)


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def did_close(params: types.DidCloseTextDocumentParams) -> None:
    if server.documents.pop(params.text_document.uri, None):
        server.checker.close(params.text_document.uri)


@server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=_TRIGGERS))
@_naming_failures
async def completion(params: types.CompletionParams) -> types.CompletionList:
    document = server.document(params.text_document)
    before, after, position = document.at(params.position)
    is_asked_for = not (params.context and params.context.trigger_character)
    is_invited = accepting.invites_rows(before) or (is_asked_for and not spacing.last_line(before).strip())
    rows = []
    if is_invited and not document.new_words.is_inside_word(before, after):
        following = document.following(document.index(position))
        await server.ready_for(document, before, following)
        await server.threads.finish(server.service.catching_up.rescoring, seconds=_NETWORK_SECONDS)
        rows = document.served.rows(before, server.options.rows, following)
    replaced = items.replaced_text(rows, before)
    span = document.range_before(position, replaced)
    found = items.completion_items(rows, before, after, span, server.options.space, _has_snippets())
    return types.CompletionList(is_incomplete=True, items=found)


@server.feature(types.TEXT_DOCUMENT_INLINE_COMPLETION, types.InlineCompletionOptions())
@_naming_failures
async def inline_completion(params: types.InlineCompletionParams) -> list[types.InlineCompletionItem]:
    document = server.document(params.text_document)
    before, after, position = document.at(params.position)
    is_invited = server.options.phrases and accepting.invites_rows(before)
    if not is_invited or document.new_words.is_inside_word(before, after):
        return []
    version, catching_up = document.version, server.service.catching_up
    await server.ready_for(document, before, document.following(document.index(position)))
    await server.threads.finish(catching_up.rescoring, catching_up.reading_ahead)
    phrase = document.served.phrase(before) if version == document.version else ""
    if not (phrase := accepting.phrase_up_to(phrase, after)):
        return []
    letters = accepting.word_so_far(before)
    text = letters + phrase + " " * spacing.starts_with_word(after)
    return [types.InlineCompletionItem(text, range=document.range_before(position, letters))]


@server.feature(types.TEXT_DOCUMENT_HOVER)
@_naming_failures
async def hover(params: types.HoverParams) -> types.Hover | None:
    document = server.document(params.text_document)
    if not (found := document.word_at(params.position)):
        return None
    predictor = await server.ready_for(
        document, found.before + found.word, ""
    )  # as a score, by what is before
    text = items.hover_text(predictor, found.before, found.word)
    return types.Hover(types.MarkupContent(types.MarkupKind.PlainText, text), found.range)


@server.feature(
    types.TEXT_DOCUMENT_CODE_ACTION,
    types.CodeActionOptions(code_action_kinds=[types.CodeActionKind.QuickFix]),
)
def code_actions(params: types.CodeActionParams) -> list[types.CodeAction]:
    return list(word_actions(server.document(params.text_document), params.range))


@server.command(ADD_WORD)
@_naming_failures
async def add_word(word: str) -> None:
    await asyncio.to_thread(server.service.snippets.add, word)
    server.service.follow()


@server.command(FORGET_WORD)
@_naming_failures
async def forget_word(word: str) -> None:
    await asyncio.to_thread(server.service.library.forget, word)
    server.service.follow()


def _has_snippets() -> bool:
    document = server.client_capabilities.text_document
    item = document.completion.completion_item if document and document.completion else None
    return bool(item and item.snippet_support)
