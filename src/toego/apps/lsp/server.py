"""The protocol's side of the language server: when to check, and with which settings."""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

import toego
from toego.apps.lsp.actions import ADD_WORD, FIX_ALL, QUICK_FIX, code_actions
from toego.apps.lsp.buffers import Buffer
from toego.documents import walk
from toego.errors import ToegoError
from toego.proofreading.settings import SETTINGS_FILE, WORD_LIST, Settings

PAUSE = 0.7  # seconds without an edit before the document is read as a whole again
WHILE_TYPING = 200  # findings, those nearest to the edit; sending thousands takes longer than the check
WATCHED = (SETTINGS_FILE, "pyproject.toml", WORD_LIST)


class Server(LanguageServer):
    def __init__(self, find_settings: Callable[[str], Settings]) -> None:
        # Whole texts, because pygls misplaces partial edits after a form feed or U+2028.
        super().__init__("toego", toego.__version__, types.TextDocumentSyncKind.Full)
        self.buffers: dict[str, Buffer] = {}
        self._find_settings = find_settings
        self._checker = lru_cache(maxsize=8)(Settings.checker)
        self._whole_checks: dict[str, asyncio.Task[None]] = {}
        self._reader = ThreadPoolExecutor(1)  # one, so that checks of text since edited do not pile up
        self._last_complaint = ""

    def load(self, uri: str) -> None:
        """Check an open document with the settings that apply to it now, if they are new."""
        path, source = to_fs_path(uri), self.workspace.get_text_document(uri)
        try:
            settings = self._find_settings(os.path.dirname(path) if path else self.workspace.root_path or ".")
            if path and not any(walk([path], settings.exclude, settings.folder)):
                self.forget(uri)
            elif uri not in self.buffers or self.buffers[uri].settings != settings:
                encoding = self.workspace.position_encoding or "utf-16"
                self.buffers[uri] = Buffer(source, settings, self._checker(settings), encoding)
                self.publish(self.buffers[uri])
        except ToegoError as error:
            self.complain(error)

    def reload(self) -> None:
        self._last_complaint = ""
        for document in list(self.workspace.text_documents.values()):
            self.load(document.uri)

    def forget(self, uri: str) -> None:
        self._cancel_whole_check(uri)
        self.buffers.pop(uri, None)
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    def edited(self, uri: str) -> None:
        self._cancel_whole_check(uri)
        if buffer := self.buffers.get(uri):
            self.publish(buffer, WHILE_TYPING)
            self._whole_checks[uri] = asyncio.create_task(self._check_whole(buffer))

    def publish(self, buffer: Buffer, limit: int | None = None, *, if_changed: bool = False) -> None:
        before, problems = buffer.findings, []
        try:
            buffer.recheck(limit)
        except ToegoError as error:  # such as a comment that is still being typed, which deserves no dialog
            top = types.Range(types.Position(0, 0), types.Position(0, 0))
            problems.append(types.Diagnostic(top, str(error), types.DiagnosticSeverity.Error, source="toego"))
        if not if_changed or buffer.findings != before:
            diagnostics = problems + [buffer.diagnostic(finding) for finding in buffer.findings]
            params = types.PublishDiagnosticsParams(buffer.source.uri, diagnostics, buffer.source.version)
            self.text_document_publish_diagnostics(params)

    def complain(self, error: ToegoError) -> None:
        if str(error) != self._last_complaint:
            self._last_complaint = str(error)
            self.window_show_message(types.ShowMessageParams(types.MessageType.Error, f"toego: {error}"))

    async def _check_whole(self, buffer: Buffer) -> None:
        await asyncio.sleep(PAUSE)
        if not buffer.cache.has_whole(prose := buffer.document.prose):
            buffer.cache.remember(prose, await asyncio.wrap_future(self._reader.submit(buffer.checker.check, prose)))
        if self.buffers.get(buffer.source.uri) is buffer:
            self.publish(buffer, if_changed=True)

    def _cancel_whole_check(self, uri: str) -> None:
        if task := self._whole_checks.pop(uri, None):
            task.cancel()


def build_server(find_settings: Callable[[str], Settings]) -> Server:
    server = Server(find_settings)

    @server.feature(types.INITIALIZED)
    def watch_settings(params: types.InitializedParams) -> None:
        workspace = server.client_capabilities.workspace
        if workspace and (watching := workspace.did_change_watched_files) and watching.dynamic_registration:
            options = {"watchers": [{"globPattern": f"**/{name}"} for name in WATCHED]}
            registration = types.Registration("settings", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
            server.client_register_capability(types.RegistrationParams([registration]))

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def opened(params: types.DidOpenTextDocumentParams) -> None:
        server.buffers.pop(params.text_document.uri, None)
        server.load(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def changed(params: types.DidChangeTextDocumentParams) -> None:
        server.edited(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        server.forget(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def saved(params: types.DidSaveTextDocumentParams) -> None:
        server.reload()

    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def settings_changed(params: types.DidChangeWatchedFilesParams) -> None:
        server.reload()

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([QUICK_FIX, FIX_ALL]))
    def actions(params: types.CodeActionParams) -> list[types.CodeAction]:
        if not (buffer := server.buffers.get(params.text_document.uri)):
            return []
        if buffer.cache.limit and params.context.only:  # asked for by the user, or on saving: nothing may be left out
            server.publish(buffer, if_changed=True)
        return code_actions(buffer, params)

    @server.command(ADD_WORD)
    def add_word(uri: str, word: str) -> None:
        if buffer := server.buffers.get(uri):
            try:
                buffer.settings.add_word(word)
            except ToegoError as error:
                server.complain(error)
            else:
                server.reload()

    return server
