"""toego's own API, for text. Offsets count code points, as in the library."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import JSONResponse
from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from toego.apps.web.service import Served, Service, limit_length
from toego.apps.words import word_to_add
from toego.documents import Document, text_document
from toego.errors import ToegoError
from toego.proofreading.checker import Checker
from toego.proofreading.finding import apply_edits
from toego.proposal import Kind
from toego.semantics.arguments import Role, find_arguments
from toego.semantics.explain import draw_cut

# A length constraint makes pydantic refuse lone surrogates, which no response could hold.
Unicode = Annotated[str, Field(min_length=0)]


class Refusal(BaseModel):
    detail: str = Field(description="The cause")


REFUSALS: dict[int | str, dict[str, Any]] = {"4XX": {"model": Refusal, "description": "A bad or refused request"}}
router = APIRouter(prefix="/api", tags=["text"], responses=REFUSALS)


class Text(BaseModel):
    model_config = ConfigDict(extra="forbid")
    text: Annotated[Unicode, AfterValidator(limit_length)] = Field(examples=["나도 할수 있어요."])


class CheckRequest(Text):
    format: Literal["txt", "md", "html", "srt", "vtt", "po"] = "txt"
    enable: list[Unicode] = Field([], description="Rules or kinds to switch on", max_length=1000)
    disable: list[Unicode] = Field([], description="Rules or kinds to switch off", max_length=1000)

    def read(self, service: Service) -> tuple[Document, Checker]:
        return text_document(self.text, f"text.{self.format}"), service.find_checker(self.enable, self.disable)


class SpaceRequest(Text):
    reset: bool = Field(False, description="Ignore the spaces given")


class Word(BaseModel):
    word: Unicode = Field(max_length=100, examples=["퇴고"])


class Record(BaseModel):
    """Built from the library's object of the same name."""

    model_config = ConfigDict(from_attributes=True)


class Finding(BaseModel):
    start: int
    end: int
    original: str
    suggestions: list[str]
    rule: str
    message: str
    confidence: float
    safe: bool = Field(description="The first suggestion may be applied unread")
    kind: Kind


class TextFinding(Finding):
    word: str | None = Field(description="What to send to /api/words if the text is right; null if that would not help")


class Findings(BaseModel):
    findings: list[TextFinding]


class Sentence(Record):
    text: str
    start: int
    end: int


class Sentences(BaseModel):
    sentences: list[Sentence]


class Token(Record):
    form: str
    tag: str
    start: int
    end: int


class Argument(Record):
    predicate: int = Field(description="An index into the tokens")
    noun: int = Field(description="An index into the tokens")
    role: Role


class Parse(BaseModel):
    tokens: list[Token]
    arguments: list[Argument]


class Tokens(BaseModel):
    tokens: list[Token]


class Rule(BaseModel):
    name: str
    kind: Kind
    message: str
    article: str
    wrong: str
    right: str
    default: bool
    has_cut: bool = Field(description="Whether /api/cut draws it")


class Corrected(BaseModel):
    text: str


@router.post("/check", response_model=Findings)
async def check(request: CheckRequest, service: Served) -> Response:
    """The errors in a text, in order and without overlaps."""
    return await service.run(_check, request, len(request.text))


def _check(request: CheckRequest, service: Service) -> Response:
    document, checker = request.read(service)
    findings = [found._asdict() | {"word": word_to_add(found, checker)} for found in document.check(checker)]
    return JSONResponse({"findings": findings})


@router.post("/correct")
async def correct(request: CheckRequest, service: Served) -> Corrected:
    """The text with every finding's first suggestion."""
    return await service.run(_correct, request, len(request.text))


def _correct(request: CheckRequest, service: Service) -> Corrected:
    document, checker = request.read(service)
    return Corrected(text=apply_edits(document.text, document.check(checker)))


@router.post("/space")
def space(request: SpaceRequest, service: Served) -> Corrected:
    """The text with its spaces mended, and never a letter changed."""
    return Corrected(text=service.checker.space(request.text, reset=request.reset))


@router.post("/sentences", response_model=Sentences)
def sentences(request: Text, service: Served) -> object:
    """The sentences of a text."""
    return {"sentences": service.checker.analyzer.split_sentences(request.text)}


@router.post("/analyze", response_model=Tokens)
def analyze(request: Text, service: Served) -> object:
    """Morphemes with Sejong tags, as `toego.analyze` gives them."""
    return {"tokens": service.checker.analyzer.analyze(request.text)}


@router.post("/parse", response_model=Parse)
def parse(request: Text, service: Served) -> object:
    """The morphemes that proofreading sees, with dictionary words whole, and each predicate's arguments."""
    tokens = service.checker.analyzer.lexemes(request.text)
    return {"tokens": tokens, "arguments": find_arguments(tokens)}


@router.get("/rules")
def rules(service: Served) -> list[Rule]:
    """Every rule, with an example."""
    drawn = set(service.checker.confusions.names)
    return [Rule(**rule._asdict(), has_cut=name in drawn) for name, rule in service.rules.items()]


@router.get("/cut", response_class=Response, responses={200: {"content": {"image/svg+xml": {}}}})
def cut(rule: str, service: Served) -> Response:
    """The noun classes behind a wrong-word rule, drawn as a cut through the wordnet."""
    try:
        return Response(draw_cut(rule, service.checker.confusions), media_type="image/svg+xml")
    except ToegoError as error:
        raise HTTPException(404, str(error)) from error


@router.post("/words", status_code=204)
def add_word(request: Word, service: Served) -> None:
    """Add a word to the user's word list. It is the only thing that the server ever stores."""
    service.add_word(request.word)
