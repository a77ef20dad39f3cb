"""Documents that other libraries made, corrected by us, and opened by other programs."""

import shutil
import subprocess
from io import BytesIO

import docx
import pytest
from lxml import etree

from toego.documents import parse_document


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not on PATH")
def test_libreoffice_opens_corrections_comments_and_tracked_changes(checker, tmp_path):
    made, data = docx.Document(), BytesIO()
    made.add_paragraph("나도 할").add_run("수 있다.").bold = True
    made.add_table(1, 1).cell(0, 0).text = "잘 됬다."
    made.sections[0].header.paragraphs[0].text = "학교 에서"
    made.save(data)
    document = parse_document(data.getvalue(), "a.docx")
    markups = None, "comments", "track"
    for markup in markups:
        (tmp_path / f"{markup}.docx").write_bytes(document.fix(document.check(checker), markup))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "fodt", *(f"{markup}.docx" for markup in markups)]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)

    fixed, commented, tracked = (etree.parse(tmp_path / f"{markup}.fodt") for markup in markups)
    assert {"나도 할 수 있다.", "잘 됐다.", "학교에서"} <= {"".join(p.itertext()) for p in fixed.iter("{*}p")}
    assert [note.findtext("{*}creator") for note in commented.iter("{*}annotation")] == ["toego"] * 3
    assert [len(list(tracked.iter(f"{{*}}{change}"))) for change in ("insertion", "deletion")] == [2, 2]


def test_python_hwpx_reads_a_corrected_file(checker):
    hwpx = pytest.importorskip("hwpx")
    made = hwpx.HwpxDocument.new()
    made.add_paragraph("나도 할").add_run("수 있다.", bold=True)
    made.add_table(1, 1).set_cell_text(0, 0, "잘 됬다.")
    document = parse_document(made.to_bytes(), "a.hwpx")
    data = document.fix(document.check(checker))
    assert hwpx.validate_package(data).ok
    assert " ".join(hwpx.HwpxDocument.open(data).text.plain().split()) == "나도 할 수 있다. 잘 됐다."
