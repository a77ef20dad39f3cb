"""LanguageTool's HTTP API, so that its clients and editor plug-ins can check Korean."""

from bisect import bisect_right
from typing import Any, Literal
from urllib.parse import parse_qsl

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse, PlainTextResponse
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel

from toego import __version__
from toego.apps.web.annotated import AnnotatedProse, Part, read_data
from toego.apps.web.service import MAX_CHARACTERS, Served, Service, limit_length
from toego.errors import ToegoError
from toego.proofreading.finding import Finding

CONTEXT = 40  # characters on each side of a match
LONGEST_SENTENCE = 500  # quoted with a match; without a limit, text with no stops would be repeated in each
KOREAN = {"name": "Korean", "code": "ko-KR"}
# A kind -> its category, its issue type and its name.
CATEGORIES = {
    "spacing": ("SPACING", "whitespace", "띄어쓰기"),
    "spelling": ("TYPOS", "misspelling", "맞춤법"),
    "grammar": ("GRAMMAR", "grammar", "문법"),
    "word": ("CONFUSED_WORDS", "grammar", "헷갈리는 말"),
    "punctuation": ("PUNCTUATION", "typographical", "문장 부호"),
    "style": ("STYLE", "style", "문체"),
}

router = APIRouter(prefix="/v2", tags=["LanguageTool"])


class Parameters(BaseModel):
    """Lists are separated by commas. Unknown parameters, rules and categories are ignored."""

    model_config = ConfigDict(alias_generator=to_camel)
    language: str = Field(description="ko, ko-KR or auto")
    text: str | None = None
    data: str | None = Field(None, description='Instead of text: {"text": ...} or {"annotation": [...]}')
    enabled_rules: str = ""
    disabled_rules: str = ""
    enabled_categories: str = ""
    disabled_categories: str = ""
    enabled_only: bool = False
    level: Literal["default", "picky"] = Field("default", description="picky switches the style rules on")
    mode: Literal["all", "allButTextLevelOnly", "textLevelOnly"] = "all"


@router.get("/languages")
async def languages() -> list[dict[str, str]]:
    return [{"name": "Korean", "code": "ko", "longCode": "ko-KR"}]


@router.get("/maxtextlength", response_class=PlainTextResponse)
async def max_text_length() -> str:
    return str(MAX_CHARACTERS)


_FORM = {"requestBody": {"content": {"application/x-www-form-urlencoded": {"schema": Parameters.model_json_schema()}}}}


@router.get("/check", include_in_schema=False)
@router.post("/check", openapi_extra=_FORM)
async def check_text(request: Request, service: Served) -> JSONResponse:
    """Matches, in LanguageTool's format. Offsets count UTF-16 units, markup included. GET works too."""
    form = request.scope["query_string"] + b"&" + await request.body()
    return await service.run(_check_form, form, len(form))


def _check_form(form: bytes, service: Service) -> JSONResponse:
    return JSONResponse(_answer(_read_parameters(form), service))


def _read_parameters(form: bytes) -> Parameters:
    try:
        fields = dict(parse_qsl(form.decode(), keep_blank_values=True, errors="strict"))
        parameters = Parameters.model_validate(fields)
    except UnicodeDecodeError as error:
        raise ToegoError("the parameters are not in UTF-8") from error
    except ValidationError as error:
        fault = error.errors()[0]
        raise ToegoError(f"parameter '{fault['loc'][0]}': {fault['msg']}") from error
    if parameters.language.lower() not in ("ko", "ko-kr", "auto"):
        raise ToegoError(f"'{parameters.language[:20]}' is not a language known here; use ko, ko-KR or auto")
    if (parameters.text is None) == (parameters.data is None):
        raise ToegoError("give either the parameter 'text' or the parameter 'data'")
    return parameters


def _answer(parameters: Parameters, service: Service) -> dict[str, Any]:
    prose = AnnotatedProse([Part(text=parameters.text)] if parameters.data is None else read_data(parameters.data))
    limit_length(prose.source)
    findings = _find(limit_length(prose.text), parameters, service)
    sentences = service.checker.analyzer.split_sentences(prose.text)
    starts, matches = [sentence.start for sentence in sentences], []
    for finding in findings:
        if placed := prose.to_source(finding):
            sentence = sentences[max(bisect_right(starts, finding.start) - 1, 0)].text if sentences else ""
            matches.append(_describe(placed, prose, sentence[:LONGEST_SENTENCE], service))
    ranges = [(prose.to_utf16(prose.span(s.start)[0]), prose.to_utf16(prose.span(s.end - 1)[1])) for s in sentences]
    return {
        "software": {
            "name": "toego",
            "version": __version__,
            "buildDate": "",
            "apiVersion": 1,
            "premium": False,
            "status": "",
        },
        "warnings": {"incompleteResults": False},
        "language": KOREAN | {"detectedLanguage": KOREAN | {"confidence": 1.0, "source": "toego"}},
        "matches": matches,
        "sentenceRanges": ranges,
        "extendedSentenceRanges": [
            {"from": start, "to": end, "detectedLanguages": [{"language": "ko", "rate": 1.0}]} for start, end in ranges
        ],
    }


def _find(text: str, parameters: Parameters, service: Service) -> list[Finding]:
    def read_names(rules: str, categories: str) -> set[str]:
        kinds = {kind for kind, (category, *_) in CATEGORIES.items() if category in categories.split(",")}
        return kinds | set(rules.split(",")) - {""}

    enabled = read_names(parameters.enabled_rules, parameters.enabled_categories)
    disabled = read_names(parameters.disabled_rules, parameters.disabled_categories)
    if parameters.enabled_only and not (parameters.enabled_rules or parameters.enabled_categories):
        raise ToegoError("enabledOnly needs enabledRules or enabledCategories")
    if parameters.enabled_only and (parameters.disabled_rules or parameters.disabled_categories):
        raise ToegoError("enabledOnly cannot go with disabledRules or disabledCategories")
    if parameters.mode == "textLevelOnly":  # the second of a pair of requests: the first had every match
        return []
    switched_on = {name for name in enabled if name in CATEGORIES or name in service.rules}
    checker = service.find_checker(switched_on | ({"style"} if parameters.level == "picky" else set()))
    return [
        finding
        for finding in checker.check(text)
        if disabled.isdisjoint(names := (finding.rule, finding.kind))
        and not (parameters.enabled_only and enabled.isdisjoint(names))
    ]


def _describe(finding: Finding, prose: AnnotatedProse, sentence: str, service: Service) -> dict[str, Any]:
    category, issue_type, name = CATEGORIES[finding.kind]
    first, offset = max(finding.start - CONTEXT, 0), prose.to_utf16(finding.start)
    length = prose.to_utf16(finding.end) - offset
    context = prose.source[first : finding.end + CONTEXT].replace("\n", " ")
    return {
        "message": finding.message,
        "shortMessage": name,
        "replacements": [{"value": suggestion} for suggestion in finding.suggestions],
        "offset": offset,
        "length": length,
        "context": {"text": context, "offset": offset - prose.to_utf16(first), "length": length},
        "sentence": sentence,
        "type": {"typeName": "UnknownWord" if finding.kind == "spelling" else "Other"},
        "rule": {
            "id": finding.rule,
            "description": service.rules[finding.rule].message if finding.rule in service.rules else name,
            "issueType": issue_type,
            "category": {"id": category, "name": name},
        },
        "ignoreForIncompleteSentence": False,
        "contextForSureMatch": 0,
    }
