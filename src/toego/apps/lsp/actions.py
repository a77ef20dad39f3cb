"""Quick fixes: each suggestion, adding a word to the dictionary, and all the safe fixes at once."""

from collections.abc import Iterator

from lsprotocol import types

from toego.apps.lsp.buffers import Buffer
from toego.apps.words import word_to_add
from toego.proofreading.finding import Finding

ADD_WORD = "toego.addWord"
QUICK_FIX, FIX_ALL = "quickfix", "source.fixAll.toego"


def code_actions(buffer: Buffer, params: types.CodeActionParams) -> list[types.CodeAction]:
    def wanted(kind: str) -> bool:
        only = params.context.only
        return not only or any(f"{kind}.".startswith(getattr(name, "value", name) + ".") for name in only)

    actions: list[types.CodeAction] = []
    if wanted(QUICK_FIX):
        for finding in buffer.findings_in(params.range):
            actions += _quick_fixes(buffer, finding)
    if wanted(FIX_ALL) and (safe := [(found, found.suggestions[0]) for found in buffer.findings if found.safe]):
        actions.append(types.CodeAction(f"확실한 오류 {len(safe)}개 모두 고치기", FIX_ALL, edit=buffer.edit(safe)))
    return actions


def _quick_fixes(buffer: Buffer, finding: Finding) -> Iterator[types.CodeAction]:
    diagnostics = [buffer.diagnostic(finding)]
    for rank, text in enumerate(finding.suggestions):
        edit = buffer.edit([(finding, text)])
        title = f"{finding.original} → {text}"
        yield types.CodeAction(title, QUICK_FIX, diagnostics, is_preferred=rank == 0 and finding.safe, edit=edit)
    if word := word_to_add(finding, buffer.checker):
        title = f"사전에 추가: {word}"
        command = types.Command(title=title, command=ADD_WORD, arguments=[buffer.source.uri, word])
        yield types.CodeAction(title, QUICK_FIX, diagnostics, command=command)
