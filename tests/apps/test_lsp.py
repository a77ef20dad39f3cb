"""The language server, driven over its pipes by pytest-lsp's client."""

import asyncio
import re
import sys
from types import SimpleNamespace

import pytest
import pytest_lsp
from hypothesis import given
from hypothesis import strategies as st
from lsprotocol import types

from toego.apps.lsp.paragraphs import ParagraphCache
from toego.proofreading.finding import Finding

in_session = pytest.mark.asyncio(loop_scope="module")
TOP = types.Position(0, 0)


@pytest_lsp.fixture(
    scope="module",
    config=pytest_lsp.ClientServerConfig(server_command=[sys.executable, "-m", "toego", "lsp", "--stdio"]),
)
async def client(lsp_client: pytest_lsp.LanguageClient):
    # lsprotocol would take any code action that has a command for a bare command.
    converter = lsp_client.protocol._converter
    converter.register_structure_hook(
        types.Command | types.CodeAction, lambda data, _: converter.structure(data, types.CodeAction)
    )
    await lsp_client.initialize_session(types.InitializeParams(types.ClientCapabilities()))
    yield
    await lsp_client.shutdown_session()


async def published(client, uri):
    client.diagnostics.pop(uri, None)
    while uri not in client.diagnostics:
        await asyncio.wait_for(client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS), 30)
    return [(d.range.start.line, d.range.start.character, d.range.end.character) for d in client.diagnostics[uri]]


async def opened(client, uri, text, language="plaintext"):
    client.text_document_did_open(types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, language, 1, text)))
    return await published(client, uri)


async def changed(client, uri, text):
    changes = [types.TextDocumentContentChangeWholeDocument(text)]
    client.text_document_did_change(
        types.DidChangeTextDocumentParams(types.VersionedTextDocumentIdentifier(2, uri), changes)
    )
    return await published(client, uri)


async def actions(client, uri, at=TOP, only=None):
    context = types.CodeActionContext([], only)
    params = types.CodeActionParams(types.TextDocumentIdentifier(uri), types.Range(at, at), context)
    return await client.text_document_code_action_async(params)


@in_session
async def test_diagnostics_follow_edits_in_utf16_units(client, folder):
    uri = (folder / "초고.txt").as_uri()
    assert await opened(client, uri, "첫째\f줄이다.\r\n🎉🎉 나도 갈수 있다.") == [(1, 8, 10)]
    assert await changed(client, uri, "일이 잘 됬다.\n\n\n🎉🎉 나도 갈수 있다.") == [(0, 5, 7), (3, 8, 10)]
    client.text_document_did_close(types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(uri)))
    assert await published(client, uri) == []


@in_session
async def test_quick_fixes_keep_markup_in_an_unsaved_file(client):
    uri = "untitled:Untitled-1"
    assert len(await opened(client, uri, "나도 **할**수 있게 됬다.\n\n```\n잘 됬다.\n```\n", "markdown")) == 2
    first, *_ = await actions(client, uri, types.Position(0, 5), ["quickfix"])
    assert [edit.new_text for edit in first.edit.changes[uri]] == ["할** 수"]
    (everything,) = await actions(client, uri, only=["source.fixAll"])
    assert [edit.new_text for edit in everything.edit.changes[uri]] == ["할** 수", "됐다"]


@in_session
async def test_a_word_is_added_without_its_particle(client, folder):
    uri = (folder / "a.txt").as_uri()
    assert await opened(client, uri, "메세지를 보냈다.") == [(0, 0, 4)]
    (command,) = [action.command for action in await actions(client, uri) if action.command]
    await client.workspace_execute_command_async(types.ExecuteCommandParams(command.command, command.arguments))
    assert (folder / "toego-words.txt").read_text("utf-8") == "메세지\n"
    assert not client.diagnostics[uri]


@in_session
async def test_settings_apply_and_are_read_again(client, write, folder):
    settings, uri = write("toego.toml", 'exclude = ["a.txt"]'), (folder / "a.txt").as_uri()
    assert await opened(client, uri, "나도 갈수 있다.") == []
    settings.write_text("exclud = []")
    saved = types.DidSaveTextDocumentParams(types.TextDocumentIdentifier(uri))
    client.text_document_did_save(saved)
    await actions(client, uri)  # answered only after the save is dealt with
    assert "did you mean 'exclude'" in client.messages[-1].message
    settings.write_text("")
    client.text_document_did_save(saved)
    assert await published(client, uri) == [(0, 3, 5)]


@in_session
async def test_the_whole_document_is_read_after_a_pause(client, write, folder):
    write("toego.toml", 'enable = ["style"]')
    uri, polite = (folder / "a.txt").as_uri(), "비가 옵니다.\n바람이 붑니다.\n날이 춥습니다.\n길이 막힙니다.\n"
    assert await opened(client, uri, polite) == []
    assert await changed(client, uri, polite + "나는 집에 간다.") == []
    assert [line for line, *_ in await published(client, uri)] == [4]


@in_session
async def test_in_a_file_full_of_errors_an_edit_gets_the_nearest_first(client, folder):
    uri, lines = (folder / "a.txt").as_uri(), ["일이 잘 됬다."] * 600
    assert len(await opened(client, uri, "\n".join(lines))) == 600
    lines[400] = "나도 갈수 있다."
    nearest = await changed(client, uri, "\n".join(lines))
    assert (nearest[0], nearest[100], nearest[-1]) == ((300, 5, 7), (400, 3, 5), (500, 5, 7))
    (everything,) = await actions(client, uri, only=["source.fixAll"])
    assert len(everything.edit.changes[uri]) == len(client.diagnostics[uri]) == 600


@given(st.lists(st.text("ab \n", max_size=20), max_size=5))
def test_the_cache_agrees_with_its_checker_and_reads_only_new_paragraphs(versions):
    def check(text):
        return [Finding(*at.span(), at[0], ["b"], "", "", 1, True, "spelling") for at in re.finditer("a+", text)]

    asked, previous = [], ""
    cache = ParagraphCache(SimpleNamespace(check=lambda text: asked.append(text) or check(text)))
    for text in versions:
        asked.clear()
        assert cache.check(text) == check(text)
        assert not set("".join(asked).split("\n")) & set(previous.split("\n")) - {""}
        previous = text
