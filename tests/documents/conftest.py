import re
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import pytest

from toego.documents import text_document
from toego.proofreading.finding import Finding

FIXES = {"할수": "할 수", "됬다": "됐다", " 에서": "에서", "어케해": "어떻게 해", "합ㅂ니다": "합니다"}


class ListChecker:
    """Finds the listed strings, so that these tests do not depend on the model."""

    def __init__(self, fixes=FIXES):
        self.fixes = fixes

    def check(self, text):
        return [
            self.finding(match.start(), match[0], self.fixes[match[0]])
            for match in re.finditer("|".join(map(re.escape, self.fixes)), text)
        ]

    @staticmethod
    def finding(start, wrong, right):
        kind = "spacing" if wrong.replace(" ", "") == right.replace(" ", "") else "spelling"
        return Finding(start, start + len(wrong), wrong, [right], "listed", "<고쳐> & 씁니다.", 1.0, True, kind)


@pytest.fixture(scope="session")
def checker():
    return ListChecker()


@pytest.fixture(scope="session")
def checker_of():
    return ListChecker


@pytest.fixture(scope="session")
def fixed():
    def fix(source, name, fixes=FIXES):
        document = text_document(source, name)
        findings = document.check(ListChecker(fixes))
        assert all(source[finding.start : finding.end] == finding.original for finding in findings)
        return document.fix(findings).decode()

    return fix


@pytest.fixture(scope="session")
def archive():
    def pack(parts):
        data = BytesIO()
        with ZipFile(data, "w") as file:
            for name, content in parts.items():
                file.writestr(name, content, ZIP_STORED if name == "mimetype" else ZIP_DEFLATED)
        return data.getvalue()

    return pack


@pytest.fixture(scope="session")
def damage():
    def damaged(data, random):
        """Bytes or text with a few stretches dropped, doubled or moved."""
        for _ in range(random.randint(1, 4)):
            start, other = random.randrange(len(data) + 1), random.randrange(len(data) + 1)
            filling = data[other : other + random.choice([0, 1, 4, 30])]
            data = data[:start] + filling + data[start + random.choice([0, 1, len(filling), len(filling)]) :]
        return data

    return damaged
