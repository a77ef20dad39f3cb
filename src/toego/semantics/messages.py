"""What a wrong-word finding says, in Korean."""

from toego.hangul.particles import fit_particle
from toego.semantics.context import Context
from toego.semantics.decision import Evidence
from toego.semantics.rules import Rule

ROLE_NAMES = {"subject": "주어", "object": "목적어", "adverbial": "부사어"}


def quote(word: str, particle: str) -> str:
    return f"‘{word}’{fit_particle(word, particle) or particle}"


def give_reason(rule: Rule, evidence: Evidence | None, context: Context) -> str:
    """The argument and its class, or else the words that stand near."""
    verdict = f"{quote(rule.replacement, '이')} 어울립니다."
    if evidence:
        noun, noun_class = evidence.noun, evidence.noun_class
        if noun_class.name == noun:  # its other nouns say more than its name
            noun_class = noun_class._replace(name="-")
        role, title = ROLE_NAMES[noun_class.role], noun_class.title()
        if title in (noun, noun_class.synset):
            kind = f"‘{evidence.kind}’의 부류에 드는 " if evidence.kind else ""
            return f"{kind}{role} ‘{noun}’에는 {verdict}"
        return (
            f"{role} {quote(noun, '은')} ‘{title}’{' 따위' if noun_class.name == '-' else ''}의 부류에 들므로 {verdict}"
        )
    if near := list(dict.fromkeys(word for slot in context.slots[:3] for word in slot)):
        return f"앞뒤에 쓰인 {', '.join(f'‘{word}’' for word in near)} 등으로 보아 {verdict}"
    return f"이 자리에는 {verdict}"
