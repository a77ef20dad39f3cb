// The first view: the text, checked as it is written.

import * as api from "./api.js";
import { drawCards, drawKinds } from "./cards.js";
import { byId, formatNumber, notify } from "./dom.js";
import { Draft, findUnchecked } from "./draft.js";
import { drawUnderlines, revealUnderline } from "./underlines.js";

const PAUSE = 250; // ms after the last key
const RETRY = 5000;
const LONG = 5000; // characters from which the edited lines are checked first, and the whole text after a rest
const REST = 2000;
const SAMPLE = `오랫만에 고향에 내려가 중학교 때 선생님을 찾아뵀다. 선생님은 지금도 아이들에게 수학을 가리키고 계셨다.

“몇일 전부터 네 생각이 나더라. 웬지 올 것 같았어.”

나는 아무 말도 할수 없었다. 그동안 연락 한 번 드리지 못한것이 부끄러웠기 때문이다. 돌아오는 기차에서 짧은 메세지를 보냈다. 내년 봄에도 꼭 다시 올께요.`;

const area = byId("text");
const draft = new Draft();
let activeStart = null; // of the finding whose card is open
let onlyKind = null;
let composing = false;
let checked = null; // the text that the findings were made for
let checking = false;
let rereading = false;
let failure = "";
let saved = ""; // the text that was last copied
let timer;
let restTimer;

function findVisible() {
  const { findings, text } = draft.state;
  // A half-typed syllable is no error.
  const settled = (f) => !composing || f.start > area.selectionEnd || f.end < area.selectionStart;
  const found = findings.filter((f) => settled(f) && f.end <= text.length);
  if (!found.some((f) => f.kind === onlyKind)) onlyKind = null;
  const visible = found.filter((f) => !onlyKind || f.kind === onlyKind);
  return { found, visible, active: visible.find((f) => f.start === activeStart) };
}

function describe(count) {
  if (failure || !draft.state.text.trim()) return failure || "검사 결과";
  if (count) return `살펴볼 곳 ${formatNumber(count)}`;
  return checked === draft.state.text ? "고칠 곳을 찾지 못했습니다" : "검사하고 있습니다…";
}

function draw() {
  const { text } = draft.state;
  const { found, visible, active } = findVisible();
  const safe = visible.filter((f) => f.safe).length;
  const status = describe(found.length);
  drawUnderlines(text, visible, active);
  drawKinds(found, onlyKind, chooseKind);
  drawCards(visible, active, (action, index, detail) => actions[action](findVisible().visible[index], detail));
  if (byId("status").textContent !== status) byId("status").textContent = status;
  byId("status").classList.toggle("failure", Boolean(failure));
  Object.assign(byId("accept-safe"), { hidden: !safe, textContent: `확실한 ${formatNumber(safe)}곳 모두 고치기` });
  byId("welcome").hidden = Boolean(text.trim());
  byId("clean").hidden = !text.trim() || found.length > 0 || checked !== text;
  byId("length").textContent = `${formatNumber(text.length - (text.match(/[\ud800-\udbff]/g)?.length ?? 0))}자`;
  byId("undo").disabled = !draft.past.length;
  byId("redo").disabled = !draft.future.length;
  byId("copy").disabled = !text;
  byId("proofreading").ariaBusy = `${checked !== text}`;
}

function schedule(delay) {
  clearTimeout(timer);
  clearTimeout(restTimer);
  timer = setTimeout(check, delay);
}

async function check() {
  if (checking) return schedule(PAUSE);
  const { state } = draft;
  const { start, end } = state.text.length < LONG ? { start: 0, end: state.text.length } : findUnchecked(state);
  const part = state.text.slice(start, end);
  checking = true;
  try {
    if (!api.rules.size) await api.loadRules();
    const findings = part.trim() ? await api.check(part) : [];
    if (state.text === draft.state.text) {
      draft.setFindings(findings, start, end);
      checked = state.text;
      if (part !== state.text) restTimer = setTimeout(reread, REST);
    }
    failure = "";
  } catch (error) {
    failure = error.message;
    if (error.cause) schedule(RETRY);
  }
  checking = false;
  draw();
}

/** Repeated names and consistency show only in the whole text. A failure here is left for `check` to report. */
async function reread() {
  if (rereading) return void (restTimer = setTimeout(reread, REST));
  const { text } = draft.state;
  rereading = true;
  const findings = await api.check(text).catch(() => null);
  rereading = false;
  if (findings && text === draft.state.text) draft.setFindings(findings, 0, text.length);
  draw();
}

/** After a change that the text area has not seen. */
function showChanged(caret = draft.state.caret) {
  if (area.value !== draft.state.text) {
    const { scrollTop } = byId("scroller");
    area.value = draft.state.text;
    area.setSelectionRange(caret, caret);
    byId("scroller").scrollTop = scrollTop;
  }
  checked = null;
  schedule(0);
  draw();
}

function select(finding) {
  activeStart = finding?.start;
  if (finding) area.setSelectionRange(finding.end, finding.end);
  draw();
  revealUnderline();
}

function selectAfter(offset) {
  const { visible } = findVisible();
  select(visible.find((f) => f.start >= offset) ?? visible[0]);
}

function step(forwards) {
  const { visible, active } = findVisible();
  if (forwards) return selectAfter(active ? active.start + 1 : area.selectionEnd);
  select(visible.findLast((f) => f.start < (active?.start ?? area.selectionStart)) ?? visible.at(-1));
}

function chooseKind(kind) {
  onlyKind = onlyKind === kind ? null : kind;
  draw();
}

const actions = {
  select,
  accept(finding, text = finding.suggestions[0]) {
    draft.apply([{ ...finding, text }]);
    showChanged();
    selectAfter(finding.start);
  },
  ignore(finding) {
    draft.ignore(finding);
    selectAfter(finding.start);
  },
  async addWord(finding) {
    try {
      await api.addWord(finding.word);
      notify(`사전에 추가했습니다: ${finding.word}`);
      draft.forgetChecks();
      showChanged();
    } catch (error) {
      notify(error.message);
    }
  },
  explain(finding) {
    area.setSelectionRange(finding.end, finding.end);
    byId("analysis-tab").click();
    byId("analysis-tab").focus();
  },
};

function acceptSafe() {
  const safe = findVisible().visible.filter((f) => f.safe);
  if (!safe.length) return;
  draft.apply(safe.map((f) => ({ ...f, text: f.suggestions[0] })));
  activeStart = null;
  showChanged();
  notify(`${formatNumber(safe.length)}곳을 고쳤습니다.`);
}

function travel(direction) {
  draft[direction]();
  showChanged();
}

async function copy() {
  if (navigator.clipboard) await navigator.clipboard.writeText(area.value);
  else {
    area.select(); // a page served to other machines over plain HTTP has no clipboard object
    document.execCommand("copy");
  }
  saved = area.value;
  notify("글을 복사했습니다.");
}

function followCaret() {
  if (composing) return;
  activeStart = draft.state.findings.find((f) => f.start <= area.selectionStart && area.selectionEnd <= f.end)?.start;
  draw();
}

function findShortcut({ key, code, shiftKey, ctrlKey, metaKey, target }) {
  if (key === "F8") return () => step(!shiftKey);
  if (/^Arrow(Up|Down)$/.test(key) && byId("findings").contains(target)) return () => step(key === "ArrowDown");
  if (!ctrlKey && !metaKey) return null;
  const { active } = findVisible();
  if (key === "Enter") return shiftKey ? acceptSafe : active && (() => actions.accept(active));
  const letter = /^[a-z]$/i.test(key) ? key.toUpperCase() : code.replace("Key", ""); // a Korean layout gives ㅋ for Z
  if (letter === "Z" || letter === "Y") return () => travel(letter === "Z" && !shiftKey ? "undo" : "redo");
}

area.addEventListener("input", ({ inputType = "" }) => {
  draft.type(area.value, area.selectionEnd, /Paste|Drop|Cut|Drag/.test(inputType));
  activeStart = null;
  schedule(PAUSE);
  draw();
});
area.addEventListener("beforeinput", (event) => {
  if (!event.inputType.startsWith("history") || composing) return;
  event.preventDefault(); // the browser's own history knows nothing of accepted findings
  travel(event.inputType === "historyUndo" ? "undo" : "redo");
});
area.addEventListener("compositionstart", () => (composing = true));
area.addEventListener("compositionend", () => {
  composing = false;
  draw();
});
area.addEventListener("click", followCaret);
area.addEventListener("keyup", ({ key }) => /^(Arrow|Home|End|Page)/.test(key) && followCaret());
area.addEventListener("copy", () => area.selectionEnd - area.selectionStart === area.value.length && (saved = area.value));
// The underlines give the text area its height, so it never has anything to scroll to.
area.addEventListener("scroll", () => {
  byId("scroller").scrollTop += area.scrollTop;
  area.scrollTop = 0;
});
document.addEventListener("keydown", (event) => {
  if (event.isComposing || byId("proofreading").hidden || document.querySelector("dialog[open]")) return;
  const shortcut = findShortcut(event);
  if (!shortcut) return;
  event.preventDefault();
  shortcut();
});
window.addEventListener("beforeunload", (event) => {
  if (area.value.trim() && area.value !== saved && area.value !== SAMPLE) event.preventDefault(); // nothing is stored
});

byId("accept-safe").onclick = acceptSafe;
byId("undo").onclick = () => travel("undo");
byId("redo").onclick = () => travel("redo");
byId("copy").onclick = () => copy().catch(() => notify("복사하지 못했습니다. 글을 선택해서 직접 복사해 주세요."));
byId("sample").onclick = () => {
  draft.apply([{ start: 0, end: draft.state.text.length, text: SAMPLE }]);
  showChanged(0);
};

if (area.value) draft.type(area.value, area.selectionEnd, true); // typed before this script ran
showChanged();
