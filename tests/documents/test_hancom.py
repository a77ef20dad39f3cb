"""HWPX and HWP."""

import struct
import zlib
from io import BytesIO
from random import Random
from zipfile import ZIP_STORED, ZipFile

import pytest
from lxml import etree

from toego.documents import hwp, parse_document
from toego.errors import ToegoError


def paragraph(*runs):
    return f"<hp:p>{''.join(f'<hp:run>{run}</hp:run>' for run in runs)}<hp:linesegarray/></hp:p>"


def holder(name, text):
    return f"<hp:{name}><hp:subList>{paragraph(f'<hp:t>{text}</hp:t>')}</hp:subList></hp:{name}>"


def section(*paragraphs):
    return f'<hp:sec xmlns:hp="http://www.hancom.co.kr/hwpml/2016/paragraph">{"".join(paragraphs)}</hp:sec>'


HWPX = {
    "mimetype": "application/hwp+zip",
    "META-INF/manifest.xml": "<manifest/>",
    "Contents/section10.xml": section(paragraph("<hp:t>끝</hp:t>")),
    "Contents/section2.xml": section(
        paragraph(f"<hp:t>할</hp:t><hp:ctrl>{holder('footNote', '각주 됬다')}</hp:ctrl>", "<hp:t>수</hp:t>"),
        paragraph(holder("tbl", "학교 에서"), f"<hp:ctrl>{holder('fieldBegin', '메모 됬다')}</hp:ctrl>"),
        paragraph(
            "<hp:t>가<hp:tab/>어케<hp:deleteBegin/>됬다</hp:t>", "<hp:t>됬다<hp:deleteEnd/>해<hp:lineBreak/>에서</hp:t>"
        ),
    ),
}


def test_hwpx_is_fixed_across_runs_notes_and_tables(archive, checker):
    document = parse_document(archive(HWPX), "a.hwpx")
    assert (document.text, document.in_place) == ("할수\n각주 됬다\n\ufffc\n학교 에서\n가\t어케해 에서\n끝\n", False)
    data = document.fix(document.check(checker))
    assert parse_document(data, "a.hwpx").text == "할 수\n각주 됐다\n\ufffc\n학교에서\n가\t어떻게 해 에서\n끝\n"
    saved = ZipFile(BytesIO(data))
    assert (saved.namelist(), saved.getinfo("mimetype").compress_type) == (list(HWPX), ZIP_STORED)
    assert saved.read("Contents/section10.xml").decode() == HWPX["Contents/section10.xml"]
    paragraphs = etree.fromstring(saved.read("Contents/section2.xml")).iter("{*}p")
    assert [each.find("{*}linesegarray") is not None for each in paragraphs] == [False, False, True, False, True, False]


def test_a_locked_hwpx_is_named(archive):
    locked = HWPX | {"META-INF/manifest.xml": "<manifest><file-entry><encryption-data/></file-entry></manifest>"}
    with pytest.raises(ToegoError, match=r"a\.hwpx: it is encrypted with a password, or distribution-only"):
        parse_document(archive(locked), "a.hwpx")


def compound_file(header, body):
    """The least compound file that has FileHeader and BodyText/Section0, each in eight sectors."""
    end, free = 0xFFFFFFFE, 0xFFFFFFFF

    def entry(name, kind, right=free, child=free, start=end, size=0):
        encoded = f"{name}\0".encode("utf-16-le")
        return struct.pack("<64sHBB3I36xIQ", encoded, len(encoded), kind, 1, free, right, child, start, size)

    head = struct.pack("<16x5H6x9I", 0x3E, 3, 0xFFFE, 9, 6, 0, 1, 1, 0, 4096, end, 0, end, 0)
    chains = [0xFFFFFFFD, end, *range(3, 10), end, *range(11, 18), end]
    return b"".join(
        [
            (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + head + bytes(4)).ljust(512, b"\xff"),
            struct.pack("<18I", *chains).ljust(512, b"\xff"),
            entry("Root Entry", 5, child=1) + entry("BodyText", 1, right=2, child=3),
            entry("FileHeader", 2, start=2, size=4096) + entry("Section0", 2, start=10, size=4096),
            header.ljust(4096, b"\0") + body.ljust(4096, b"\0"),
        ]
    )


def record(tag, text):
    data = text.encode("utf-16-le")
    return struct.pack("<II", tag | 0xFFF << 20, len(data)) + data


def hwp_file(records, properties=1):
    return compound_file(struct.pack("<36sI", b"HWP Document File", properties), zlib.compress(records, wbits=-15))


RECORDS = record(66, "머리") + record(67, "\x02됬다됬다됬다\x02할수\t됬다됬다됬다\t🎉\x1e가\r") + record(67, "됬다\r")


def test_hwp_is_checked_but_not_fixed(checker):
    document = parse_document(hwp_file(RECORDS), "a.hwp")
    findings = document.check(checker)
    assert (document.text, document.fixable) == ("할수\t🎉 가\n됬다\n", False)
    assert [document.locate(finding.start)[:2] for finding in findings] == [(1, 1), (2, 1)]
    with pytest.raises(ToegoError, match="save it as HWPX"):
        document.fix(findings)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (hwp_file(RECORDS, 3), "encrypted with a password"),
        (hwp_file(RECORDS, 5), "distribution-only"),
        (hwp_file(RECORDS, 17), "DRM"),
        (hwp_file(RECORDS[:-1]), "corrupt"),
        (hwp_file(RECORDS)[:2000], "corrupt"),
        (hwp_file(RECORDS * 100), "larger than the limit"),
        (b"HWP Document File V3.00", "not in the format of HWP 5"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_hwp_gets_its_cause(monkeypatch, data, cause):
    monkeypatch.setattr(hwp, "MAX_TEXT_BYTES", 1000)
    with pytest.raises(ToegoError, match=rf"^a\.hwp: .*{cause}"):
        parse_document(data, "a.hwp")


def test_damage_gives_a_result_or_a_clear_error(archive, checker, damage):
    random, whole, outcomes = Random(0), hwp_file(RECORDS), set()
    for _ in range(150):
        part = random.choice(list(HWPX))
        for name, data in [
            ("a.hwp", hwp_file(damage(RECORDS, random))),
            ("a.hwp", damage(whole[:1536], random) + whole[1536:]),
            ("a.hwpx", archive(HWPX | {part: damage(HWPX[part], random)})),
            ("a.hwpx", damage(archive(HWPX), random)),
        ]:
            try:
                document = parse_document(data, name)
                findings = document.check(checker)
                outcomes.add(bool(document.fix(findings)) if document.fixable else True)
            except ToegoError as error:
                outcomes.add(str(error).partition(":")[0])
    assert outcomes == {True, "a.hwp", "a.hwpx"}
