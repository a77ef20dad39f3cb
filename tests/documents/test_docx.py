from io import BytesIO
from random import Random
from zipfile import ZipFile

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from toego.documents import package, parse_document
from toego.errors import ToegoError

OFFICE = "http://schemas.openxmlformats.org"
W = f"{{{OFFICE}/wordprocessingml/2006/main}}"
XMLNS = f'xmlns:w="{W[1:-1]}" xmlns:mc="{OFFICE}/markup-compatibility/2006"'


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*content):
    return f"<w:p>{''.join(content)}</w:p>"


def links(**targets):
    kind = f"{OFFICE}/officeDocument/2006/relationships"
    rows = "".join(f'<Relationship Id="{key}" Type="{kind}/{key}" Target="{to}"/>' for key, to in targets.items())
    return f'<Relationships xmlns="{OFFICE}/package/2006/relationships">{rows}</Relationships>'


def parts(body):
    main = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"
    return {
        "[Content_Types].xml": f'<Types xmlns="{OFFICE}/package/2006/content-types">'
        f'<Default Extension="xml" ContentType="application/xml"/><Default Extension="png" ContentType="image/png"/>'
        f'<Override PartName="/word/document.xml" ContentType="{main}"/></Types>',
        "_rels/.rels": links(officeDocument="word/document.xml"),
        "word/_rels/document.xml.rels": links(header="header1.xml", footnotes="/word/footnotes.xml"),
        "word/document.xml": f"<w:document {XMLNS}><w:body>{body}</w:body></w:document>",
        "word/header1.xml": f"<w:hdr {XMLNS}>{paragraph(run('머리 됬다'))}</w:hdr>",
        "word/footnotes.xml": f"<w:footnotes {XMLNS}><w:footnote w:id='7'>{paragraph(run('각주 할수'))}</w:footnote>"
        "</w:footnotes>",
        "word/media/a.png": "picture",
    }


BOX = f"<w:txbxContent>{paragraph(run('상자 됬다'))}</w:txbxContent>"
BODY = "".join(
    [
        paragraph(run("할", "<w:u/>"), "<w:proofErr/>", run("수 됬", "<w:b/>"), run("다")),
        paragraph('<w:r><w:footnoteReference w:id="7"/></w:r>'),
        f"<w:tbl><w:tr><w:tc>{paragraph(run('학교 에서'))}</w:tc></w:tr></w:tbl>",
        paragraph("<w:r><w:t>가</w:t><w:tab/><w:t>어케해</w:t><w:br/><w:t>에서</w:t></w:r>"),
        paragraph(
            '<w:del w:id="1"><w:r><w:delText>됬다</w:delText></w:r></w:del>',
            f'<w:ins w:id="2" w:author="김">{run("할수 됬다")}</w:ins>',
            "<w:r><w:instrText>REF 할수</w:instrText></w:r>",
            run("할수", '<w:rStyle w:val="VerbatimChar"/>'),
        ),
        paragraph(
            f"<w:r><mc:AlternateContent><mc:Choice><w:drawing><w:anchor>{BOX}</w:anchor></w:drawing></mc:Choice>"
            f"<mc:Fallback><w:pict>{BOX}</w:pict></mc:Fallback></mc:AlternateContent></w:r>"
        ),
    ]
)
TEXT = "할수 됬다\n\n학교 에서\n가\t어케해 에서\n할수 됬다\ufffc\n\n상자 됬다\n각주 할수\n머리 됬다\n"
FIXED = "할 수 됐다\n\n학교에서\n가\t어떻게 해 에서\n할 수 됐다\ufffc\n\n상자 됐다\n각주 할 수\n머리 됐다\n"


@pytest.fixture
def document(archive):
    return parse_document(archive(parts(BODY)), "a.docx")


def xml(data, part="word/document.xml"):
    return etree.fromstring(ZipFile(BytesIO(data)).read(part))


def rejected(root):
    """The text that is left when all of our changes are rejected."""
    ours = {text for mark in root.iter(f"{W}ins") if mark.get(f"{W}author") == "toego" for text in mark.iter()}
    return "".join(text.text for text in root.iter(f"{W}t", f"{W}delText") if text not in ours)


def test_all_stories_are_read_once(document):
    assert (document.text, document.in_place) == (TEXT, False)


def test_fixing_keeps_formatting_and_the_other_parts(document, checker):
    data = document.fix(document.check(checker))
    assert parse_document(data, "a.docx").text == FIXED
    runs = docx.Document(BytesIO(data)).paragraphs[0].runs
    assert [(run.text, run.bold) for run in runs] == [("할", None), (" 수 됐", True), ("다", None)]
    assert "".join(xml(data).itertext()).count("상자 됐다") == 2
    assert ZipFile(BytesIO(data)).read("word/media/a.png") == b"picture"
    assert parse_document(document.fix([]), "a.docx").text == TEXT


def test_tracked_changes_can_be_accepted_or_rejected(document, checker):
    data = document.fix(document.check(checker), "track")
    root = xml(data)
    assert parse_document(data, "a.docx").text == FIXED
    assert rejected(root) == rejected(xml(document.fix([])))
    ids = [mark.get(f"{W}id") for mark in root.iter(f"{W}ins", f"{W}del")]
    assert len(set(ids)) == len(ids) and all(map(str.isdigit, ids))
    assert root.find(f".//{W}ins/{W}ins") is None
    assert root.find(f".//{W}ins/{W}r/{W}rPr/{W}b") is not None


def test_comments_mark_their_words_and_change_no_text(document, checker):
    findings = document.check(checker)
    data = document.fix(findings, "comments")
    assert parse_document(data, "a.docx").text == TEXT
    comments = [comment.text for comment in docx.Document(BytesIO(data)).comments]
    assert len(comments) == len(findings)
    assert comments[0] == "할수 → 할 수\n<고쳐> & 씁니다. (listed)"
    assert comments[-1].startswith("머리글: 됬다 → 됐다")
    assert xml(data, "word/footnotes.xml").find(f".//{W}commentReference") is None
    assert comments[-2].startswith("각주: ") and xml(data)[0][1].find(f".//{W}commentReference") is not None
    start = xml(data).find(f".//{W}commentRangeStart")
    siblings = list(start.itersiblings())
    end = [element.tag for element in siblings].index(f"{W}commentRangeEnd")
    assert "".join(text for element in siblings[:end] for text in element.itertext()) == "할수"


def test_comments_are_added_to_those_already_there(checker):
    made, saved = docx.Document(), BytesIO()
    made.add_comment(made.add_paragraph("됬다").runs, text="원래 할수", author="김")
    made.save(saved)
    document = parse_document(saved.getvalue(), "a.docx")
    comments = docx.Document(BytesIO(document.fix(document.check(checker), "comments"))).comments
    assert [(comment.author, comment.comment_id) for comment in comments] == [("김", 0), ("toego", 1)]


WORDS = st.text("가나다 ", min_size=1, max_size=4)


@given(st.lists(st.tuples(WORDS, st.sampled_from(["", "<w:u/>"])), min_size=1, max_size=5), WORDS, WORDS)
def test_any_correction_works_however_the_runs_are_cut(archive, checker_of, runs, wrong, right):
    document = parse_document(archive(parts(paragraph(*(run(*each) for each in runs)))), "a.docx")
    findings = document.check(checker_of({wrong: right}))
    text = "".join(text for text, _ in runs)
    for markup in (None, "track"):
        data = document.fix(findings, markup)
        assert parse_document(data, "a.docx").text.split("\n")[0] == text.replace(wrong, right)
    assert rejected(xml(data)) == text


def test_bad_files_get_their_cause(archive, monkeypatch):
    good = parts(BODY)
    entities = f'<!DOCTYPE d [<!ENTITY e "됬다">]>{parts(paragraph(run("&e;")))["word/document.xml"]}'
    for data, cause in [
        (b"", "corrupt"),
        (archive(good)[:-30], "corrupt"),
        (package.COMPOUND_FILE + bytes(600), "encrypted with a password"),
        (archive({"a.txt": "가"}), "holds no Word document"),
        (archive(good | {"word/document.xml": "<a>"}), "corrupt"),
        (archive(good | {"word/document.xml": entities}), "entities are never expanded"),
    ]:
        with pytest.raises(ToegoError, match=rf"^a\.docx: .*{cause}"):
            parse_document(data, "a.docx")
    for limit in ("MAX_TEXT_BYTES", "MAX_UNPACKED_BYTES"):
        monkeypatch.setattr(package, limit, 1000)
        with pytest.raises(ToegoError, match="the limit of"):
            parse_document(archive(good), "a.docx")


def test_damage_gives_a_result_or_a_clear_error(archive, checker, damage):
    random, good, outcomes = Random(0), parts(BODY), set()
    for turn in range(400):
        part = random.choice(list(good))
        root = etree.fromstring(good["word/document.xml"])
        moved, place = random.sample(list(root.iter())[1:], 2)
        if moved not in place.iterancestors():
            place.append(moved)
        changes = [{part: damage(good[part], random)}, {"word/document.xml": etree.tostring(root)}]
        data = archive(good | random.choice(changes)) if turn % 3 else damage(archive(good), random)
        try:
            document = parse_document(data, "a.docx")
            document.fix(document.check(checker), random.choice([None, "track", "comments"]))
            outcomes.add("fixed")
        except ToegoError as error:
            outcomes.add(str(error)[:7])
    assert outcomes == {"fixed", "a.docx:"}
