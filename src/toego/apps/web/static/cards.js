// The list of findings beside the text.

import { rules } from "./api.js";
import { byId, formatNumber, make } from "./dom.js";
import { findEdit } from "./draft.js";

export const KINDS = {
  spelling: "맞춤법",
  spacing: "띄어쓰기",
  grammar: "문법",
  word: "헷갈리는 말",
  punctuation: "문장 부호",
  style: "문체",
};
const PAGE = 40; // cards at a time

const list = byId("findings");
let first = 0;
let drawn = "";

/** "할수 → 할 수", with the part that changes in bold. */
export function showChange({ original, suggestions: [suggestion = original] }) {
  const { start, end, text } = findEdit([...original], [...suggestion]);
  const letters = [...original];
  const [head, cut, tail] = [[0, start], [start, end], [end]].map((span) => letters.slice(...span).join(""));
  const changed = make(text.join("").trim() ? "b" : "b.gap", {}, text.join(""));
  return make("span.change", {},
    make("del", {}, head, cut === " " && !text.length ? make("b.joint", {}, cut) : cut, tail),
    make("span.arrow", { ariaHidden: "true" }, "→"),
    make("ins", {}, head, text.length > 0 && changed, tail),
  );
}

function drawCard(finding, index, open, reachable, act) {
  const rule = rules.get(finding.rule);
  const button = (style, label, action, detail) => make(`button.${style}`, { onclick: () => act(action, index, detail) }, label);
  const head = make("button.head", { onclick: () => act("select", index), ariaExpanded: `${open}`, tabIndex: reachable ? 0 : -1 },
    showChange(finding),
    make("span.kind", {}, KINDS[finding.kind]),
  );
  return make(`li.card.${finding.kind}.${open ? "open" : ""}`, {}, head,
    open && make("div.details", {},
      make("p", {}, finding.message),
      make("p.source", {}, [rule?.article, finding.safe ? "확실함" : "문맥을 확인해 주세요"].filter(Boolean).join(" · ")),
      make("div.actions", {},
        finding.suggestions.map((text, n) => button(n ? "suggestion" : "suggestion.primary", text.trim() || "지우기", "accept", text)),
        button("quiet", "무시", "ignore"),
        finding.word && button("quiet", `사전에 ‘${finding.word}’ 추가`, "addWord"),
        rule?.has_cut && button("quiet", "근거 보기", "explain"),
      ),
    ),
  );
}

/** `act(action, index, detail)` gets a place in the list, since typing moves findings without changing their cards. */
export function drawCards(findings, active, act) {
  const at = findings.indexOf(active);
  if (first >= findings.length) first = 0;
  if (at >= 0 && (at < first || at >= first + PAGE)) first = at - (at % PAGE);
  const shown = findings.slice(first, first + PAGE);
  const key = JSON.stringify([first, at, findings.length, rules.size, shown.map((f) => ({ ...f, start: 0, end: 0 }))]);
  if (key === drawn) return;
  drawn = key;

  const hadFocus = list.contains(document.activeElement);
  const rest = findings.length - first - shown.length;
  const turn = (label, index) => make("li.more", {}, make("button.quiet", { onclick: () => act("select", index) }, label));
  list.replaceChildren(
    ...(first ? [turn(`앞의 ${formatNumber(first)}곳 보기`, first - 1)] : []),
    ...shown.map((finding, n) => drawCard(finding, first + n, finding === active, at < 0 ? !n : finding === active, act)),
    ...(rest ? [turn(`뒤의 ${formatNumber(rest)}곳 보기`, first + PAGE)] : []),
  );
  list.querySelector(".open")?.scrollIntoView({ block: "nearest" });
  if (hadFocus) (list.querySelector(".head[tabindex='0']") ?? byId("copy")).focus({ preventScroll: true });
}

/** A button for each kind that was found; pressing one shows that kind alone. */
export function drawKinds(findings, chosen, choose) {
  const group = byId("kinds");
  if (!group.children.length) {
    group.append(...Object.keys(KINDS).map((kind) => make(`button.${kind}`, { value: kind, onclick: () => choose(kind) })));
  }
  for (const button of group.children) {
    const count = findings.filter((finding) => finding.kind === button.value).length;
    const textContent = `${KINDS[button.value]} ${formatNumber(count)}`;
    Object.assign(button, { textContent, hidden: !count, ariaPressed: `${button.value === chosen}` });
  }
}
