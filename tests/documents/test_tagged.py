"""HTML, subtitles and gettext."""

from random import Random

import pytest

from toego.documents import text_document

HTML = """<!DOCTYPE html><title>됬다</title>
<style>p::after { content: "할수" }</style><script>if (a<b) s = "<p>할수"</script>
<p title="a>할수"><b>할</b>수 &amp; 할<a href=할수>수</a>
   학교&nbsp;에서 <code>할수 <i>됬다</i></code> 에서<!-- 할수 --></p>
<pre>할수</pre><ul><li>할</li><li>수</li></ul>{{ 할수 }} <?php 됬다 ?>
<ruby>할<rt>됬다</rt></ruby>수 학교<br>에서 &#xB42C;다
"""
SRT = """1
00:00:01,000 --> 00:00:02,000
{\\an8}<font color="#fff">할</font>수 있다. 학교
에서 <기생충> 됬다

2
00:00:03,000 --> 00:00:04,000
수 12
3
00:00:05,000 --> 00:00:06,000

됬다
"""
VTT = """WEBVTT 할수

NOTE 됬다
할수

할수
00:01.000 --> 00:02.000 align:start
<v 됬다><c.red>할</c><00:01.500>수 &lt;됬다&gt;
"""
SMI = """<SAMI><HEAD><STYLE><!-- .KRCC { Name:할수; } --></STYLE></HEAD><BODY>
<SYNC Start=0><P Class=KRCC><font color="#fff>할</font>수 학교<BR>
에서 할
<SYNC Start=1><P Class=KRCC>&nbsp
<SYNC Start=2><P Class=KRCC>수 <font color="red">됬다
"""
PO = r"""# 할수
msgid ""
msgstr ""
"Last-Translator: 할수\n"

msgctxt "할수"
msgid ""
"됬다"
msgid_plural "됬다"
msgstr[0] "\"%(할수)s\" {됬다} 에서 <a href=\""
"할수\">할</a>"
"수 학교\n"
"에서 됬다"

#~ msgid "old"
#~ msgstr "됬다"
"""
SAMPLES = {"a.html": HTML, "a.srt": SRT, "a.vtt": VTT, "a.smi": SMI, "a.po": PO}
CHANGES = {
    "a.html": {
        "됬다</title>": "됐다</title>",
        "</b>수 &amp; 할<a": "</b> 수 &amp; 할 <a",
        "&nbsp;": "",
        "</code> ": "</code>",
        "</ruby>": "</ruby> ",
        "&#xB42C;": "됐",
    },
    "a.srt": {"</font>": "</font> ", "됬": "됐"},
    "a.vtt": {"</c>": "</c> ", "&lt;됬": "&lt;됐"},
    "a.smi": {"</font>": "</font> ", "됬": "됐"},
    "a.po": {"} 에서": "}에서", "</a>": "</a> ", "에서 됬": "에서 됐"},
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("name", SAMPLES)
def test_only_the_prose_changes(fixed, name, line_end):
    expected = SAMPLES[name]
    for old, new in CHANGES[name].items():
        expected = expected.replace(old, new)
    assert fixed(SAMPLES[name].replace("\n", line_end), name) == expected.replace("\n", line_end)


@pytest.mark.parametrize(
    ("name", "prose"),
    [
        ("a.srt", "할수 있다. 학교 에서 <기생충> 됬다\n수 12\n됬다\n"),
        ("a.vtt", "할수 <됬다>\n"),
        ("a.smi", "할수 학교 에서 할\n수 됬다\n"),
        ("a.po", '"\ufffc" \ufffc 에서 할수 학교 에서 됬다\n'),
    ],
)
def test_a_cue_or_translation_is_one_paragraph(name, prose):
    assert text_document(SAMPLES[name], name).prose == prose


def test_positions_are_those_of_the_source(checker):
    document = text_document(HTML, "A.HTML")
    assert [document.locate(finding.start)[:2] for finding in document.check(checker)[:2]] == [(1, 23), (3, 20)]


def test_a_suggestion_stays_text(fixed):
    assert fixed("<p>각본", "a.html", {"각본": "<script>&"}) == "<p>&lt;script&gt;&amp;"
    assert fixed('msgid "a"\nmsgstr "각본"', "a.po", {"각본": '"각본"'}) == 'msgid "a"\nmsgstr "\\"각본\\""'
    assert fixed('msgid "a"\nmsgstr "5프로"', "a.po", {"프로": "%"}) == 'msgid "a"\nmsgstr "5프로"'


@pytest.mark.parametrize("name", [*SAMPLES, "a.md"])
def test_damaged_files_are_still_read_and_fixed(checker_of, damage, name):
    random = Random(name)
    for _ in range(300):
        source = damage(SAMPLES.get(name, "<!-- 주석 -->\n가\n\n> - **할**수\n> 에서 [가](나)\n\n" + PO), random)
        document = text_document(source, name)
        start = random.randrange(len(document.prose) + 1)
        wrong = document.prose[start : start + random.randint(1, 6)].partition("\n")[0] or "할수"
        findings = document.check(checker_of({wrong: damage(wrong + "가 ", random)}))
        edges = [edge for finding in findings for edge in finding[:2]]
        assert edges == sorted(edges)
        assert all(source[finding.start : finding.end] == finding.original for finding in findings)
        assert document.fix(findings).count(b"-->") == source.count("-->") or ">" in wrong or "-" in wrong
