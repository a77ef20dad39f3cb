"""Showing a confusion rule: its parts, its classes, and the cut through the wordnet that they make."""

from collections.abc import Iterator
from difflib import get_close_matches
from html import escape
from typing import NamedTuple
from unicodedata import normalize

from wcwidth import wcswidth

from toego.errors import ToegoError
from toego.semantics.arguments import ROLES
from toego.semantics.checks import SetCheck
from toego.semantics.confusions import Confusions
from toego.semantics.messages import ROLE_NAMES
from toego.semantics.rules import OWN_NOUNS, NounClass, Rule
from toego.semantics.wordnet import NO_PARENT, Wordnet

SHOWN_CLASSES = 12  # for each word
ROW, INDENT, MARGIN, CELL = 26, 22, 20, 7.5  # pixels; a Hangul syllable takes two cells
INK, BRANCH, CUT = "#1f2933", "#9aa5b1", "#c2410c"
DASHES = 'stroke-width="2" stroke-dasharray="4 2.5"'


class Branch(NamedTuple):
    """A node of the drawn tree. Those that the cut passes through are its leaves."""

    name: str  # may be empty
    nouns: list[str]  # the commonest of each class below it
    children: list["Branch"]

    @property
    def label(self) -> str:
        return self.name or f"{'·'.join(list(dict.fromkeys(self.nouns))[:3])} 따위"


def explain_rule(name: str, confusions: Confusions) -> str:
    """A confusion set, as text for a terminal."""
    check = _find_set(name, confusions)
    rule_set = check.rule_set
    lines = [rule_set.name + (f" ({rule_set.article})" if rule_set.article else "")]
    if rule_set.wrong:
        lines += [f"  wrong: {rule_set.wrong}", f"  right: {rule_set.right}"]
    for rule in rule_set.rules:
        lines += ["", *_describe_rule(rule, scored=bool(check.outline.columns))]
    for heading, tree in _grow_trees(check):
        lines += ["", heading, *_draw_lines(tree, "")]
    return "\n".join(lines) + "\n"


def draw_cut(name: str, confusions: Confusions) -> str:
    """The same trees as an SVG image, with a dashed line across each branch that is cut."""
    check = _find_set(name, confusions)
    shapes, row, width = [], 0, 0.0

    def write(label: str, depth: int, style: str = "") -> tuple[int, int]:
        nonlocal row, width
        row += 1
        x, y = MARGIN + depth * INDENT, row * ROW
        width = max(width, x + 10 + wcswidth(label) * CELL)
        shapes.append(f'<text x="{x + 10}" y="{y + 5}" fill="{INK}"{style}>{escape(label)}</text>')
        return x, y

    def draw(branch: Branch, depth: int, parent: tuple[int, int] | None) -> None:
        x, y = write(branch.label, depth)
        if parent:
            shapes.append(f'<path d="M{parent[0]} {parent[1]}V{y}H{x}" fill="none" stroke="{BRANCH}"/>')
        shapes.append(f'<circle cx="{x}" cy="{y}" r="4" fill="{BRANCH if branch.children else CUT}"/>')
        if not branch.children:
            shapes.append(f'<path d="M{x - INDENT // 2} {y - ROW // 2}v{ROW}" stroke="{CUT}" {DASHES}/>')
        for child in branch.children:
            draw(child, depth + 1, (x, y))

    write(check.rule_set.name, 0, ' font-weight="bold"')
    trees = list(_grow_trees(check))
    if not trees:
        write("이 규칙은 명사 부류를 쓰지 않고, 앞뒤에 쓰인 말로 판단합니다.", 0)
    for heading, tree in trees:
        write(heading, 0, ' font-weight="bold"')
        draw(tree, 0, None)
    across, down = round(width + MARGIN), (row + 1) * ROW
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{across}" height="{down}" viewBox="0 0 {across} {down}" '
        f'role="img" font-family="sans-serif" font-size="14"><title>{escape(check.rule_set.name)}</title>\n'
        '<rect width="100%" height="100%" fill="#fff"/>\n' + "\n".join(shapes) + "\n</svg>\n"
    )


def _find_set(name: str, confusions: Confusions) -> SetCheck:
    """By its name, or by any of its words."""
    name = normalize("NFC", name)
    matches = [known for known in confusions.names if set(name.split("/")) <= set(known.split("/"))]
    if name in confusions.names or matches:
        return confusions.checks[name if name in confusions.names else matches[0]]
    close = get_close_matches(name, confusions.names, 1, 0.4)
    raise ToegoError(f"unknown confusion rule {name!r}" + (f"; did you mean {close[0]!r}?" if close else ""))


def _describe_rule(rule: Rule, *, scored: bool) -> Iterator[str]:
    yield f"{rule.word} -> {rule.replacement}" + ("" if rule.enabled else "  (switched off)")
    yield f"  scope        {rule.scope}"
    yield f"  help         {rule.help}"
    patterns = [
        f"{key} /{pattern}/" for key, pattern in (("requires", rule.requires), ("unless", rule.unless)) if pattern
    ]
    yield f"  constraints  {', '.join([f'direction {rule.direction}', *patterns])}"
    parts = [f"{len(rule.classes())} noun classes"] * bool(rule.decision) + [f"a score above {rule.threshold}"] * scored
    yield f"  decision     {' and '.join(parts) or 'the constraints alone'}"


def _grow_trees(check: SetCheck) -> Iterator[tuple[str, Branch]]:
    """For each word, the cut for the argument that it has most often."""
    for word, rule in {rule.replacement: rule for rule in check.rule_set.rules}.items():
        known = [c for c in rule.classes().values() if c.synset.removesuffix(OWN_NOUNS) in check.wordnet.numbers]
        if known:
            role = max(ROLES, key=lambda role: sum(c.seen for c in known if c.role == role))
            classes = sorted((c for c in known if c.role == role), key=lambda c: -c.seen)
            shown = classes[:SHOWN_CLASSES]
            yield (
                f"{word}: {ROLE_NAMES[role]}, {len(classes)}개 부류 가운데 {len(shown)}개",
                _grow_tree(shown, check.wordnet),
            )


def _grow_tree(classes: list[NounClass], wordnet: Wordnet) -> Branch:
    root = Branch("전체", [], [])
    branches = {NO_PARENT: root}

    def branch_of(synset: int) -> Branch:
        if synset not in branches:
            branches[synset] = Branch(wordnet.names[synset], [], [])
            branch_of(wordnet.parents[synset]).children.append(branches[synset])
        return branches[synset]

    for noun_class in classes:
        synset = wordnet.numbers[noun_class.synset.removesuffix(OWN_NOUNS)]
        parent = synset if noun_class.synset.endswith(OWN_NOUNS) else wordnet.parents[synset]
        title = wordnet.names[synset] if noun_class.name == "-" and wordnet.names[synset] else noun_class.title()
        label = f"[{title}] {noun_class.seen:,.0f}회: {', '.join(noun_class.nouns)}"
        branch_of(parent).children.append(Branch(label, [], []))
        for ancestor in wordnet.ancestry(parent):
            branches[ancestor].nouns.extend(noun_class.nouns[:1])
    return _shorten(root)


def _shorten(branch: Branch) -> Branch:
    """Leave out the nodes where the tree does not fork."""
    while len(branch.children) == 1:
        branch = branch.children[0]
    return branch._replace(children=[_shorten(child) for child in branch.children])


def _draw_lines(branch: Branch, indent: str, joint: str = "") -> Iterator[str]:
    yield f"{indent}{joint}{'' if branch.children else '✂ '}{branch.label}"
    indent += {"": "", "├─ ": "│  ", "└─ ": "   "}[joint]
    for child in branch.children:
        yield from _draw_lines(child, indent, "└─ " if child is branch.children[-1] else "├─ ")
